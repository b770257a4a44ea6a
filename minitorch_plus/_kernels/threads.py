"""How many threads the tuned kernels use."""

from __future__ import annotations

import operator
import os

from .cores import available_cores
from .table_cache import scripts

__all__ = ["get_num_threads", "set_num_threads"]

_count = 0


def get_num_threads() -> int:
    """How many threads an op may use.

    Unless it was set, this is ``OMP_NUM_THREADS``, or else the number of cores that the process
    may run on, within its container's quota. Hyperthreads and efficiency cores don't count.
    """
    global _count
    if not _count:
        asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
        _count = (int(asked) if asked.isdecimal() else 0) or available_cores()
    return _count


def set_num_threads(count: int, /) -> None:
    """Sets how many threads the tuned kernels use. NumPy's BLAS keeps its own setting."""
    global _count
    if operator.index(count) < 1:
        raise RuntimeError(f"set_num_threads expects a positive integer, not {count}")
    if operator.index(count) != _count:
        _count = operator.index(count)
        scripts.clear()  # whose jobs were cut for another count
