"""New arrays. Large ones on the host come from the buffer pool."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import methodcaller
from typing import Any

import numpy as np

from .._core import Array, namespace
from .._core.strides import inverse_permutation, memory_order
from .buffer_pool import LARGEST, SMALLEST, pool
from .pending import wait_for, wait_for_all
from .steps import as_step, logs, note

LINE = 16  # floats in a cache line


def empty(
    shape: Sequence[int], dtype: Any, xp: Any = np, order: Sequence[int] | None = None
) -> Array:
    """Uninitialised memory. ``order`` lists the dimensions from the slowest to the fastest."""
    if order is not None:
        block = empty([shape[dim] for dim in order], dtype, xp)
        return block.transpose(inverse_permutation(order))
    nbytes = math.prod(shape) * (dtype if isinstance(dtype, np.dtype) else np.dtype(dtype)).itemsize
    try:
        if xp is np and SMALLEST <= nbytes <= LARGEST:
            wait_for(array := pool.take(shape, dtype, int(nbytes)))
        else:
            if nbytes > LARGEST:
                wait_for_all()  # which may free as much
            array = xp.empty(shape, dtype)
    except (MemoryError, ValueError) as error:
        if xp is not np and "dtype" in str(error):
            raise NotImplementedError(f"tensors of {np.dtype(dtype)} live on the CPU") from None
        if xp is np and pool.cached_bytes:
            pool.shrink_to(0)
            return empty(shape, dtype)
        raise RuntimeError(
            f"out of memory: can't allocate memory for shape {list(shape)} of {np.dtype(dtype)} "
            f"({nbytes} bytes): {error}"
        ) from None
    if logs and xp is np:
        note((allocator(shape, dtype, int(nbytes)), (), array))
    return array


def allocator(shape: Sequence[int], dtype: Any, nbytes: int) -> Callable[[], Array]:
    """A quicker ``empty`` on the host. A launch that is pending may still be using the memory."""
    if nbytes < SMALLEST:
        return partial(np.empty, shape, dtype)

    def from_the_pool() -> Array:
        try:
            return pool.take(shape, dtype, nbytes)
        except MemoryError:
            return empty(shape, dtype)

    return from_the_pool if nbytes <= LARGEST else partial(empty, shape, dtype)


def with_idle_memory(name: str, job: Callable[..., Any], *arguments: Any) -> Any:
    """Frees the pool's idle blocks, and repeats a job in which NumPy itself ran out of memory."""
    pool.shrink_to(0)
    try:
        return job(*arguments)
    except MemoryError as error:
        raise RuntimeError(f"out of memory in {name}: {error}") from None


def zeros(shape: Sequence[int], dtype: Any, xp: Any = np) -> Array:
    """Like ``empty``, filled with zeros."""
    array = empty(shape, dtype, xp)
    as_step(methodcaller("fill", 0), array)
    return array


def empty_like(array: Array, dtype: Any = None) -> Array:
    """Dense memory whose dimensions lie in the same order as the array's."""
    order = None if array.flags.c_contiguous else memory_order(array)
    return empty(array.shape, array.dtype if dtype is None else dtype, namespace(array), order)
