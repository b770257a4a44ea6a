"""Tables of offsets, through which one kernel can follow any layout."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np

from ..core.arrays import Array

LARGEST_CACHED = 1 << 14  # entries; with the count below, the cache stays under 64 MB


def grid(sizes: Sequence[int], strides: Sequence[int], start: int = 0) -> Array:
    """The offset of each element of a strided block, in row-major order."""
    table = np.array([start], np.int64)
    for size, stride in zip(sizes, strides, strict=True):
        table = np.add.outer(table, np.arange(size) * stride).ravel()
    return table


_cached_grid = functools.lru_cache(maxsize=512)(grid)


def offsets(sizes: tuple[int, ...], strides: tuple[int, ...]) -> Array:
    """``grid``, remembered if it is small."""
    return (_cached_grid if math.prod(sizes) <= LARGEST_CACHED else grid)(sizes, strides)
