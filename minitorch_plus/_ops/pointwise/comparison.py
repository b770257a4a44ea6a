"""Comparisons, which give booleans."""

from __future__ import annotations

import numpy as np

from ...core.arrays import Array
from .pointwise import REAL, Pointwise
from .signatures import binary


class Comparison(Pointwise):
    keeps_dtype = differentiable = False


class Relation(Comparison):
    """A number is first rounded to the tensor's dtype, so a half made from 0.1 equals 0.1."""

    widens = False

    def forward(self, a: Array, b: Array) -> Array:
        if type(b) in (float, int) and a.dtype.kind == "V":  # NumPy rounds for its own dtypes
            b = a.dtype.type(b)
        return super().forward(a, b)


class Eq(Relation):
    """Where ``input == other``."""

    compute = np.equal


class Ne(Relation):
    """Where ``input != other``."""

    compute = np.not_equal


class Lt(Relation):
    """Where ``input < other``."""

    compute = np.less
    accepts = REAL


class Le(Relation):
    """Where ``input <= other``."""

    compute = np.less_equal
    accepts = REAL


class Gt(Relation):
    """Where ``input > other``."""

    compute = np.greater
    accepts = REAL


class Ge(Relation):
    """Where ``input >= other``."""

    compute = np.greater_equal
    accepts = REAL


eq, eq_ = binary("eq", Eq, tensors=1)
ne, ne_ = binary("ne", Ne, tensors=1)
lt, lt_ = binary("lt", Lt, tensors=1)
le, le_ = binary("le", Le, tensors=1)
gt, gt_ = binary("gt", Gt, tensors=1)
ge, ge_ = binary("ge", Ge, tensors=1)
not_equal, not_equal_ = ne, ne_
less, less_, less_equal, less_equal_ = lt, lt_, le, le_
greater, greater_, greater_equal, greater_equal_ = gt, gt_, ge, ge_
