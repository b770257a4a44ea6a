"""The error function and its relatives."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from ...core.arrays import Array
from .taylor_table import TaylorTable

_DENSITY = 128


def erf(x: Array) -> Array:
    """The error function, in the precision of ``x``."""
    return np.copysign(_erf_table()(np.abs(x), 4 if x.dtype.itemsize == 4 else None), x)


@cache
def _erf_table() -> TaylorTable:
    grid = np.arange(6 * _DENSITY + 1) / _DENSITY
    rows = [np.array([math.erf(x) for x in grid]), 2 / math.sqrt(math.pi) * np.exp(-grid * grid)]
    for n in range(6):  # from y'' = -2 x y'
        rows.append(-2 * (grid * (n + 1) * rows[n + 1] + n * rows[n]) / ((n + 1) * (n + 2)))
    return TaylorTable(0, _DENSITY, rows)
