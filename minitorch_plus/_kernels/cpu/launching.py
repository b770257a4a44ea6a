"""What a tuned twin checks and decides before it launches a kernel."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..._core.arrays import MaybeArray
from ..allocation import LINE, empty
from ..reference.copying import copy
from ..threads import get_num_threads
from .language.value import Size

FLOAT32 = np.dtype(np.float32)
ELEMENTS_PER_TASK = 1 << 14  # a smaller job is over before a second thread can help
TASKS_PER_THREAD = 4  # so that a slow core doesn't hold up the rest


class _Reals:
    """The four dtypes of floats. bfloat16 goes by its name, since it is slow to load."""

    _native = frozenset(map(np.dtype, ("float16", "float32", "float64")))

    def __contains__(self, kind: np.dtype[Any]) -> bool:
        return kind in self._native or (kind.type.__name__ == "bfloat16" and kind.isnative)


REALS = _Reals()


def floats(*arrays: Array | None) -> bool:
    """Whether every array given is float32, and not empty."""
    for array in arrays:
        if array is not None:
            kind = array.dtype
            if not ((kind is FLOAT32 or kind == FLOAT32) and array.size):
                return False
    return True


def reals(*arrays: Array | None) -> bool:
    """The same, for any of the four dtypes of floats that kernels take as ``Numbers``."""
    return all(array is None or (array.dtype in REALS and array.size) for array in arrays)


def task_count(elements: int, pieces: int) -> int:
    """How many tasks suit a job over so many elements, which splits into at most ``pieces``."""
    if elements < 2 * ELEMENTS_PER_TASK:
        return 1
    threads = get_num_threads()
    count = min(elements // ELEMENTS_PER_TASK, threads * TASKS_PER_THREAD, pieces)
    return count - count % threads if count > threads else max(count, 1)


def whole_lines(floats: Size) -> Size:
    """The next multiple of a cache line."""
    return (floats + LINE - 1) // LINE * LINE


def strides_of(array: Array) -> list[int]:
    """An array's strides, in elements."""
    return [stride // array.itemsize for stride in array.strides]


def packed(array: MaybeArray) -> MaybeArray:
    """The array in row-major order; None stays None."""
    return array if array is None or array.flags.c_contiguous else copy(array)


def new(*shape: int) -> Array:
    """Uninitialised float32."""
    return empty(shape, FLOAT32)
