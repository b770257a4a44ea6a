"""Comparisons, which give booleans."""

from __future__ import annotations

import numpy as np

from .pointwise import REAL, Pointwise
from .signatures import binary


class Comparison(Pointwise):
    keeps_dtype = differentiable = False


class Eq(Comparison):
    """Where ``input == other``."""

    compute = np.equal


class Ne(Comparison):
    """Where ``input != other``."""

    compute = np.not_equal


class Lt(Comparison):
    """Where ``input < other``."""

    compute = np.less
    accepts = REAL


class Le(Comparison):
    """Where ``input <= other``."""

    compute = np.less_equal
    accepts = REAL


class Gt(Comparison):
    """Where ``input > other``."""

    compute = np.greater
    accepts = REAL


class Ge(Comparison):
    """Where ``input >= other``."""

    compute = np.greater_equal
    accepts = REAL


eq, eq_ = binary("eq", Eq)
ne, ne_ = binary("ne", Ne)
lt, lt_ = binary("lt", Lt)
le, le_ = binary("le", Le)
gt, gt_ = binary("gt", Gt)
ge, ge_ = binary("ge", Ge)
not_equal, not_equal_ = ne, ne_
less, less_, less_equal, less_equal_ = lt, lt_, le, le_
greater, greater_, greater_equal, greater_equal_ = gt, gt_, ge, ge_
