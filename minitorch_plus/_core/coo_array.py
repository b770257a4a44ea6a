"""The contents of a sparse tensor."""

from __future__ import annotations

import math
from typing import Any, NoReturn

from .arrays import Array, Shape


class CooArray:
    """Coordinates and values, with the attributes of an array that describe its shape.

    ``indices`` is int64, of shape (sparse dimensions, entries); ``values`` is (entries, *dense
    dimensions). Entries with the same coordinates add up, unless it is ``coalesced``: then they
    are unique and sorted.
    """

    base = strides = None

    def __init__(self, indices: Array, values: Array, shape: Shape, coalesced: bool) -> None:
        self.indices = indices
        self.values = values
        self.shape = shape
        self.coalesced = coalesced
        self.dtype = values.dtype
        self.ndim = len(shape)
        self.size = math.prod(shape)

    def with_values(self, values: Array) -> CooArray:
        """Other values at the same coordinates."""
        return CooArray(self.indices, values, self.shape, self.coalesced)

    def overwritten_by(self, new: CooArray) -> CooArray:
        """``new``, in this memory if it has these coordinates, since the user may share it."""
        if new.indices is not self.indices or new.dtype != self.dtype:
            return new
        self.values[...] = new.values
        return new.with_values(self.values)

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refuses to pass for a dense array."""
        raise NotImplementedError(
            f"this needs a dense tensor, but got a sparse one of shape {list(self.shape)}; "
            "call to_dense() first"
        )
