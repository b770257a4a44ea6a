"""The memory that a tensor and its views share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import Array, address, namespace
from .strides import is_dense, span


class Storage:
    """A block of memory, held as the array that covers all of it.

    Tensors share memory exactly when they share this object. It is made on first need, so
    that a plain result costs nothing.
    """

    __slots__ = ("__weakref__", "array")

    def __init__(self, array: Array) -> None:
        self.array = array

    def bytes(self) -> Array:
        """The whole block, as a flat array of uint8."""
        array = self.array
        xp = namespace(array)
        if is_dense(array):
            slowest_first = sorted(range(array.ndim), key=lambda dim: -array.strides[dim])
            return array.transpose(slowest_first).reshape(-1).view(xp.uint8)
        first = array[(slice(0, 1),) * array.ndim].reshape(1).view(xp.uint8)
        length = span(array.shape, array.strides, array.itemsize)
        return xp.lib.stride_tricks.as_strided(first, (length,), (1,))

    def byte_offset(self, view: Array) -> int:
        """How far into the block a view starts."""
        return address(view) - address(self.array) if self.array.size else 0

    def view(
        self, dtype: np.dtype[Any], shape: Sequence[int], byte_strides: Sequence[int], offset: int
    ) -> Array:
        """An array over the block, ``offset`` bytes in. It is checked to lie inside."""
        block = self.bytes()
        needed = span(shape, byte_strides, dtype.itemsize)
        if offset < 0 or any(n < 0 for n in (*shape, *byte_strides)):
            problem = "must not be negative"
        elif needed and offset + needed > block.size:
            problem = f"are out of bounds for a storage of {block.size} bytes"
        else:
            return strided_view(block, dtype, shape, byte_strides, min(offset, block.size))
        raise RuntimeError(
            f"sizes {list(shape)}, strides {[s // dtype.itemsize for s in byte_strides]} "
            f"and storage offset {offset // dtype.itemsize} of {dtype} {problem}"
        )


def strided_view(
    block: Array, dtype: np.dtype[Any], shape: Sequence[int], strides: Sequence[int], offset: int
) -> Array:
    """An array over a contiguous one, with strides and offset in bytes."""
    if isinstance(block, np.ndarray):
        return np.ndarray(shape, dtype, block, offset, strides)
    return namespace(block).ndarray(shape, dtype, block.data + offset, strides)
