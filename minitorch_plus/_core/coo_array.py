"""The contents of a sparse tensor."""

from __future__ import annotations

import math
from typing import Any, NoReturn

from .arrays import Array, Shape
from .dtypes import int64
from .layout import sparse_coo


class CooArray:
    """Coordinates and values, with the attributes of an array that describe its shape.

    ``indices`` is int64, of shape (sparse dimensions, entries); ``values`` is (entries, *dense
    dimensions). Entries with the same coordinates add up.

    Every sparse layout is held this way. The entries of a CSR tensor are grouped by matrix and
    row, and those of a CSC tensor by matrix and column; where each group starts is worked out
    when the user asks.

    Attributes:
        coalesced: The coordinates are distinct, and sorted in the layout's order.
        declared: The user has said that they are, which kernels don't rely on.
        index_dtype: That in which compressed indices are shown.
    """

    base = strides = None
    layout = sparse_coo
    index_dtype = int64
    declared = False

    def __init__(self, indices: Array, values: Array, shape: Shape, coalesced: bool) -> None:
        self.indices = indices.astype("int64", copy=False)  # NumPy's own may have 32 bits
        self.values = values
        self.shape = shape
        self.coalesced = coalesced
        self.dtype = values.dtype
        self.ndim = len(shape)
        self.size = math.prod(shape)

    def replaced(self, **fields: Any) -> CooArray:
        """A shallow copy with other values for some attributes."""
        fields = {**vars(self), **fields}
        result = CooArray(*[fields[name] for name in ("indices", "values", "shape", "coalesced")])
        vars(result).update(fields | vars(result))
        return result

    def with_values(self, values: Array) -> CooArray:
        """Other values at the same coordinates."""
        return self.replaced(values=values)

    def overwritten_by(self, new: CooArray) -> CooArray:
        """``new``, in this memory if it has these coordinates, since the user may share it."""
        alike = (new.indices.shape, new.dtype) == (self.indices.shape, self.dtype)
        if not (alike and (new.indices is self.indices or (new.indices == self.indices).all())):
            return new
        self.values[...] = new.values
        return new.with_values(self.values)

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refuses to pass for a dense array."""
        raise NotImplementedError(
            f"this needs a dense tensor, but got a sparse one of shape {list(self.shape)}; "
            "call to_dense() first"
        )
