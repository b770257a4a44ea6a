"""For Lightning, torch-geometric and opacus, which name a loader's iterators and callbacks."""

from collections.abc import Callable
from typing import Any

from .....utils.data._utils.local_iterator import LocalIterator as _SingleProcessDataLoaderIter
from .....utils.data._utils.parallel_iterator import (
    ParallelIterator as _MultiProcessingDataLoaderIter,
)

__all__ = [
    "_MultiProcessingDataLoaderIter",
    "_SingleProcessDataLoaderIter",
    "_collate_fn_t",
    "_worker_init_fn_t",
]

_collate_fn_t = Callable[[list[Any]], Any]
_worker_init_fn_t = Callable[[int], None]
