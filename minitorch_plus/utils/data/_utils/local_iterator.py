"""Loads batches in the calling process."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .fetcher import Fetcher
from .loader_iterator import LoaderIterator

if TYPE_CHECKING:
    from ..dataloader import DataLoader


class LocalIterator(LoaderIterator):
    """Makes each batch when it is asked for."""

    def __init__(self, loader: DataLoader[Any]) -> None:
        if loader.timeout and not loader.num_workers:
            raise AssertionError(f"timeout={loader.timeout} needs workers, but num_workers is 0")
        super().__init__(loader)
        self._draw_base_seed()
        self._fetch = Fetcher(
            loader.dataset, loader.collate_fn, loader._auto_collation, loader.drop_last
        )

    def _next_batch(self) -> Any:
        return self._fetch(next(self._indices))
