"""Turns a dataset into batches."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any, Generic

from ..._ops.exports import Generator
from ._checks import check_positive
from ._utils.collate import default_collate, default_convert
from ._utils.loader_iterator import LoaderIterator
from ._utils.local_iterator import LocalIterator
from ._utils.worker import get_worker_info
from .dataset import Dataset, IterableDataset
from .dataset.dataset import Sample_co, length
from .sampler import BatchSampler, RandomSampler, Sampler, SequentialSampler
from .sampler.batch_sampler import batch_count

if TYPE_CHECKING:
    from ._utils.worker_pool import WorkerPool

__all__ = ["DataLoader", "default_collate", "default_convert", "get_worker_info"]

_BaseDataLoaderIter = LoaderIterator  # the name under which programs import it

# The samplers are built from these, so a later change would be ignored.
_FIXED = {"batch_size", "batch_sampler", "sampler", "drop_last", "dataset", "persistent_workers"}


class DataLoader(Generic[Sample_co]):
    """Iterates over a dataset in batches, which worker processes may prepare ahead.

    Args:
        dataset: Anything that can be indexed, or an ``IterableDataset``.
        batch_size: Samples in a batch. With None, samples come one by one and are not collated.
        shuffle: Whether each pass has a new random order.
        sampler: Yields the indices, in place of ``shuffle``.
        batch_sampler: Yields a list of indices for each batch, in place of ``batch_size``,
            ``shuffle``, ``sampler`` and ``drop_last``.
        num_workers: Processes that load batches. With 0, the caller loads them.
        collate_fn: Joins a list of samples; by default ``default_collate``.
        pin_memory: Puts batches in page-locked memory, if there is a GPU.
        drop_last: Whether to leave out a last batch that is smaller.
        timeout: Seconds to wait for a worker's batch before raising; 0 waits for ever.
        worker_init_fn: Called with its id in each worker, after seeding and before loading.
        multiprocessing_context: A start method, such as ``"spawn"``, or a context.
        generator: The source of the shuffle and of the workers' seeds.
        prefetch_factor: Batches that each worker prepares ahead; 2 by default.
        persistent_workers: Whether the workers live on from one pass to the next.
        pin_memory_device: A hint that changes nothing.
        in_order: If False, batches come as they are ready, not in the sampler's order.

    Example:
        >>> dataset = torch.utils.data.TensorDataset(torch.arange(5))
        >>> [batch.tolist() for (batch,) in torch.utils.data.DataLoader(dataset, batch_size=2)]
        [[0, 1], [2, 3], [4]]
    """

    __initialized = False  # subclasses in the wild switch it off by this name
    _pool: WorkerPool | None = None  # the persistent workers

    def __init__(
        self,
        dataset: Dataset[Sample_co],
        batch_size: int | None = 1,
        shuffle: bool | None = None,
        sampler: Sampler[Any] | Iterable[Any] | None = None,
        batch_sampler: Sampler[list[Any]] | Iterable[list[Any]] | None = None,
        num_workers: int = 0,
        collate_fn: Callable[[Any], Any] | None = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        timeout: float = 0,
        worker_init_fn: Callable[[int], None] | None = None,
        multiprocessing_context: Any = None,
        generator: Generator | None = None,
        *,
        prefetch_factor: int | None = None,
        persistent_workers: bool = False,
        pin_memory_device: str = "",
        in_order: bool = True,
    ) -> None:
        self.dataset = dataset
        self.num_workers = num_workers
        self.prefetch_factor = 2 if num_workers and prefetch_factor is None else prefetch_factor
        self.persistent_workers = persistent_workers
        self.multiprocessing_context = multiprocessing_context
        self.timeout = timeout
        self.worker_init_fn = worker_init_fn
        self.in_order = in_order
        self.generator = generator
        self.pin_memory = pin_memory
        self.pin_memory_device = pin_memory_device
        self._check_worker_settings()

        stream = isinstance(dataset, IterableDataset)
        orders = {"shuffle": shuffle or None, "sampler": sampler}
        if stream:
            _refuse("an IterableDataset", **orders, batch_sampler=batch_sampler)
        if sampler is not None:
            _refuse("sampler", shuffle=shuffle or None)
        if batch_sampler is not None:
            size = None if batch_size == 1 else f"{batch_size}"
            _refuse("batch_sampler", **orders, batch_size=size, drop_last=drop_last or None)
            batch_size = None
        elif batch_size is None:
            _refuse("batch_size=None", drop_last=drop_last or None)

        if stream:
            sampler = repeat(None)
        elif sampler is None:
            sized: Any = dataset
            sampler = (
                RandomSampler(sized, generator=generator) if shuffle else SequentialSampler(sized)
            )
        if batch_size is not None:
            batch_sampler = BatchSampler(sampler, batch_size, drop_last)
        self.batch_size = batch_size
        self.drop_last = drop_last
        self.sampler = sampler
        self.batch_sampler = batch_sampler
        if collate_fn is None:
            collate_fn = default_collate if self._auto_collation else default_convert
        self.collate_fn = collate_fn
        self.__initialized = True

    def _check_worker_settings(self) -> None:
        if self.num_workers < 0:
            raise ValueError(f"num_workers option should be non-negative, not {self.num_workers}")
        if self.timeout < 0:
            raise ValueError(f"timeout option should be non-negative, not {self.timeout}")
        if self.num_workers:
            check_positive("prefetch_factor", self.prefetch_factor)
        else:
            _refuse(
                "num_workers=0",
                prefetch_factor=self.prefetch_factor,
                persistent_workers=self.persistent_workers or None,
                multiprocessing_context=self.multiprocessing_context,
            )

    @property
    def _auto_collation(self) -> bool:
        return self.batch_sampler is not None

    @property
    def _index_sampler(self) -> Iterable[Any]:
        return self.sampler if self.batch_sampler is None else self.batch_sampler

    @property
    def _iterator(self) -> WorkerPool | None:
        """The persistent workers. Lightning dismisses them by setting this to None."""
        return self._pool

    @_iterator.setter
    def _iterator(self, pool: WorkerPool | None) -> None:
        self._pool = pool

    def __iter__(self) -> LoaderIterator:
        return self._get_iterator()

    def _get_iterator(self) -> LoaderIterator:  # torch-geometric's loaders override it
        if not self.num_workers:
            return LocalIterator(self)
        if sys.platform == "emscripten":
            warnings.warn(
                f"a browser has no processes, so num_workers={self.num_workers} acts as 0",
                stacklevel=3,
            )
            return LocalIterator(self)
        from ._utils.parallel_iterator import ParallelIterator  # multiprocessing is slow to import

        return ParallelIterator(self)

    def __len__(self) -> int:
        if isinstance(self.dataset, IterableDataset):
            return batch_count(length(self.dataset), self.batch_size or 1, self.drop_last)
        return length(self._index_sampler)

    def __setattr__(self, name: str, value: Any) -> None:
        if self.__initialized and name in _FIXED:
            raise ValueError(
                f"{name} attribute should not be set after {type(self).__name__} is initialized"
            )
        super().__setattr__(name, _context(value) if name == "multiprocessing_context" else value)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_pool"}


def _refuse(setting: str, **others: Any) -> None:
    """Raises if any of the other options was given, that is, is not None."""
    for name, value in others.items():
        if value is not None:
            shown = value if isinstance(value, int | str) else type(value).__name__
            raise ValueError(f"DataLoader: {setting} is mutually exclusive with {name}={shown}")


def _context(given: Any) -> Any:
    if given is None:
        return None
    import multiprocessing.context

    if isinstance(given, multiprocessing.context.BaseContext):
        return given
    if not isinstance(given, str):
        raise TypeError(f"multiprocessing_context must be a context or its name, not {given!r}")
    if given not in (methods := multiprocessing.get_all_start_methods()):
        raise ValueError(f"multiprocessing_context must be one of {methods}, not {given!r}")
    return multiprocessing.get_context(given)
