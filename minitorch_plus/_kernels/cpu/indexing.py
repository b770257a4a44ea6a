"""Reads and writes along a dimension, by ``indexed_moves``, and the check of their indices."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..reference.copying import copy_into
from .indexed_moves import follow
from .language import Int, Ints, OutInts, Variable, lane_max, lanes, share, splat
from .language.trace import I64
from .launching import task_count
from .runtime.kernel import kernel

SMALL, SMALL_FOR_ONE_PASS = 1 << 8, 1 << 15  # elements; with fewer, NumPy is as quick


@kernel
def _strays(task: Int, tasks: Int, index: Ints, found: OutInts, count: Int, last: Int) -> None:
    signs = Variable(splat(0, I64))
    for at, mask in lanes(*share(task, tasks, count)):
        places = index.stream(at, mask)
        signs.value |= places | (last - places)
    found[task] = lane_max(signs.value >> 63)


def all_below(index: Array, size: int) -> Any:
    if index.size < SMALL_FOR_ONE_PASS or index.dtype != np.int64 or not index.flags.c_contiguous:
        return NotImplemented
    # One task for all but the longest, since several would first wait for every pending job.
    found = np.empty(task_count(index.size // 16, index.size), np.int64)
    _strays(len(found), len(found), index, found, index.size, size - 1)
    return not found.any()


def take(x: Array, dim: int, index: Array) -> Any:
    shape = (*x.shape[:dim], *index.shape, *x.shape[dim + 1 :])
    if math.prod(shape) < SMALL_FOR_ONE_PASS or type(index) is not np.ndarray:
        return NotImplemented
    if not x.strides[dim]:  # as in the gradient of a sum, every index picks the same
        first = x[(*[slice(None)] * dim, 0, *[None] * index.ndim)]
        return copy_into(empty(shape, x.dtype), first)
    return follow(x, dim, index, empty(shape, x.dtype), "read", True)


def gather(x: Array, dim: int, index: Array) -> Any:
    if index.size < SMALL:
        return NotImplemented
    return follow(x, dim, index, empty(index.shape, x.dtype), "read", False)


def scatter(target: Array, dim: int, index: Array, values: Array) -> Any:
    return scatter_reduce(target, dim, index, values, "write")


def scatter_reduce(target: Array, dim: int, index: Array, values: Array, ufunc: str) -> Any:
    return (
        NotImplemented if index.size < SMALL else follow(target, dim, index, values, ufunc, False)
    )
