"""What ``iter(loader)`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from ...._core.gpu import device_count
from ..sampler._draws import draw_seed
from .pinning import pinned

if TYPE_CHECKING:
    from ..dataloader import DataLoader


class LoaderIterator:
    """One pass over a loader. A subclass defines ``_next_batch``."""

    def __init__(self, loader: DataLoader[Any]) -> None:
        self._loader = loader
        self._indices = iter(loader._index_sampler)

    def _draw_base_seed(self) -> int:
        """The first worker's seed. It is drawn without workers too, as PyTorch does."""
        return draw_seed(self._loader.generator)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        batch = self._next_batch()
        return pinned(batch) if self._loader.pin_memory and device_count() else batch

    def _next_batch(self) -> Any:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._loader)

    def __getstate__(self) -> None:
        raise NotImplementedError("the iterator of a DataLoader cannot be pickled")
