"""Tables of offsets, through which one kernel can follow any layout."""

from __future__ import annotations

import numpy as np

from .._core import Array, Shape
from .steps import constant_table
from .table_cache import remembered


@remembered
def offsets(sizes: Shape, strides: Shape) -> Array:
    """The offset of each element of a strided block, in row-major order."""
    table = np.zeros(1, np.int64)
    for size, stride in zip(sizes, strides, strict=True):
        table = np.add.outer(table, np.arange(size) * stride).ravel()
    return constant_table(table)
