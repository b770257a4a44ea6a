"""The part of a buffer that a task reads or writes."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .._core import Array, Shape
from .._core.strides import contiguous_strides, span


class Window(NamedTuple):
    """An array, but for its memory. The offset and the strides are in bytes."""

    buffer: int
    offset: int
    shape: Shape
    strides: Shape
    dtype: np.dtype[Any]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_row_major(self) -> bool:
        natural = contiguous_strides(self.shape, self.dtype.itemsize)
        steps = zip(self.shape, self.strides, natural, strict=True)
        return all(size == 1 or own == other for size, own, other in steps)

    def reshaped(self, *shape: int) -> Window:
        """For a row-major one."""
        return self._replace(shape=shape, strides=contiguous_strides(shape, self.dtype.itemsize))

    @property
    def span(self) -> int:
        return span(self.shape, self.strides, self.dtype.itemsize)

    def joined(self, dims: int) -> Window | None:
        """With so many leading dimensions as one, if they lie evenly."""
        own = [dim for dim in range(dims) if self.shape[dim] > 1]
        if any(self.strides[a] != self.strides[b] * self.shape[b] for a, b in pairwise(own)):
            return None
        shape = math.prod(self.shape[:dims]), *self.shape[dims:]
        stride = self.strides[own[-1]] if own else 0
        return self._replace(shape=shape, strides=(stride, *self.strides[dims:]))

    def broadcast_to(self, shape: Shape) -> Window:
        strides = [self.stride_within(dim, len(shape)) for dim in range(len(shape))]
        return self._replace(shape=shape, strides=tuple(strides))

    def transposed(self) -> Window:
        shape, strides = ((*x[:-2], x[-1], x[-2]) for x in (self.shape, self.strides))
        return self._replace(shape=shape, strides=strides)

    def narrowed(self, dim: int, start: int, length: int) -> Window:
        shape = tuple([length if d == dim else size for d, size in enumerate(self.shape)])
        return self._replace(offset=self.offset + start * self.strides[dim], shape=shape)

    def stride_within(self, dim: int, ndim: int) -> int:
        """Its stride along one of the dimensions to which it broadcasts."""
        own = dim - ndim + len(self.shape)
        return self.strides[own] if own >= 0 and self.shape[own] > 1 else 0

    def stand_in(self) -> Array:
        """An array like this one, whose memory is never touched."""
        return np.ndarray(self.shape, self.dtype, np.empty(self.span, np.uint8), 0, self.strides)
