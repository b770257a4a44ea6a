"""The contents of a sparse tensor."""

from __future__ import annotations

import math

from .arrays import Array, Shape


class CooArray:
    """Coordinates and values, with the attributes of an array that describe its shape.

    ``indices`` is int64, of shape (sparse dimensions, entries); ``values`` is (entries, *dense
    dimensions). Entries with the same coordinates add up, unless it is ``coalesced``: then they
    are unique and sorted.
    """

    def __init__(self, indices: Array, values: Array, shape: Shape, coalesced: bool) -> None:
        self.indices = indices
        self.values = values
        self.shape = shape
        self.coalesced = coalesced
        self.dtype = values.dtype
        self.ndim = len(shape)
        self.size = math.prod(shape)
