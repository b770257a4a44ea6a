"""The error function and its relatives. All but the formulas take flat float64 arrays."""

from __future__ import annotations

import math
from functools import cache, reduce
from typing import Any

import numpy as np

from ..._core import Array
from ..ir import elementary
from .piecewise import piecewise
from .taylor_table import TaylorTable

_DENSITY = 128
_PEAK_SLOPE = 2 / math.sqrt(math.pi)
_ROOT_HALF = math.sqrt(0.5)


@elementary
def erf(x: Array) -> Array:
    """The error function, in the precision of ``x``."""
    return np.copysign(_erf_table()(np.abs(x), 4 if x.dtype.itemsize == 4 else None), x)


@cache
def _erf_table() -> TaylorTable:
    grid = np.arange(6 * _DENSITY + 1) / _DENSITY
    rows = [np.array([math.erf(x) for x in grid]), _PEAK_SLOPE * np.exp(-grid * grid)]
    for n in range(6):  # from y'' = -2 x y'
        rows.append(-2 * (grid * (n + 1) * rows[n + 1] + n * rows[n]) / ((n + 1) * (n + 2)))
    return TaylorTable(0, _DENSITY, rows)


def erfcx(x: Array) -> Array:
    """``exp(x**2) * erfc(x)``."""
    table = _erfcx_table()
    return piecewise(
        (x,),
        (x < 0, lambda x: 2 * np.exp(x * x) - erfcx(-x)),
        (x <= table.stop, table),
        (x > table.stop, _erfcx_fraction),
    )


@cache
def _erfcx_table() -> TaylorTable:
    grid = np.arange(8 * _DENSITY + 1) / _DENSITY
    values = np.array([math.erfc(x) for x in grid]) * np.exp(grid * grid)
    rows = [values, 2 * grid * values - _PEAK_SLOPE]
    for n in range(1, 7):  # from y' = 2 x y - 2 / sqrt(pi)
        rows.append(2 * (grid * rows[n] + rows[n - 1]) / (n + 1))
    return TaylorTable(0, _DENSITY, rows)


def _erfcx_fraction(x: Array) -> Array:
    tail = x
    for n in range(16, 0, -1):  # Laplace's continued fraction
        tail = x + n / 2 / tail
    return _PEAK_SLOPE / 2 / tail


def erfc(x: Array) -> Array:
    """``1 - erf(x)``, with all its digits in the tail."""
    return piecewise(
        (x,), (x < 0.5, lambda x: 1 - erf(x)), (True, lambda x: np.exp(-x * x) * erfcx(x))
    )


def log_ndtr(x: Array) -> Array:
    """The logarithm of the normal distribution's CDF."""
    return piecewise(
        (-x * _ROOT_HALF,),
        (x < -1, lambda t: np.log(erfcx(t) / 2) - t * t),
        (True, lambda t: np.log1p(-erfc(-t) / 2)),
    )


def erfinv(y: Array) -> Array:
    """The inverse of ``erf``."""
    return np.copysign(_invert(np.abs(y), 1 - np.abs(y)), y)


def erfinv_of_float32(y: Array) -> Array:
    """The same as a formula, of any shape: ``y`` times one of two polynomials."""
    w = -np.log((1 - y) * (1 + y))
    centre, tail = _erfinv_fit(w, 0, 4, 1), _erfinv_fit(np.sqrt(w), 2, 4, 2)
    return y * np.where(w < 4, centre, np.where(w < math.inf, tail, w))


def _erfinv_fit(t: Array, low: float, high: float, power: int) -> Array:
    offset = t - (low + high) / 2
    return reduce(lambda total, c: total * offset + c, _erfinv_coefficients(low, high, power))


@cache
def _erfinv_coefficients(low: float, high: float, power: int) -> list[Any]:
    """Of x / erf(x) in t, about the middle of a range, where -log(1 - erf(x)²) is t**power."""
    x = np.linspace(0.01, 4.5, 2000)
    rest = np.array([math.erfc(value) for value in x])
    t = (-np.log(rest * (2 - rest))) ** (1 / power)
    inside = (low <= t) & (t <= high)
    return list(map(float, np.polyfit(t[inside] - (low + high) / 2, (x / (1 - rest))[inside], 10)))


def ndtri(p: Array) -> Array:
    """The inverse of the normal distribution's CDF."""
    return np.copysign(_invert(np.abs(2 * p - 1), 2 * np.minimum(p, 1 - p)), p - 0.5) / _ROOT_HALF


def _invert(y: Array, rest: Array) -> Array:
    """The ``x >= 0`` with ``erf(x) = y`` and ``erfc(x) = rest``; the smaller one is accurate."""
    return piecewise(
        (y, rest), (y < 0.9, _invert_centre), (rest > 0, _invert_tail), (rest == 0, math.inf)
    )


def _first_guess(y: Array, rest: Array) -> Array:
    """Winitzki's closed form, good to two parts in a thousand."""
    log = np.log(rest * (1 + y))
    middle = 2 / (math.pi * 0.147) + log / 2
    return np.sqrt(np.abs(np.sqrt(middle * middle - log / 0.147) - middle))


def _invert_centre(y: Array, rest: Array) -> Array:
    x = np.where(y < 1e-3, y / _PEAK_SLOPE, _first_guess(y, rest))
    for _ in range(2):  # Halley's method
        step = (erf(x) - y) * np.exp(x * x) / _PEAK_SLOPE
        x = x - step / (1 + x * step)
    return x


def _invert_tail(y: Array, rest: Array) -> Array:
    x, wanted = _first_guess(y, rest), np.log(rest)
    for _ in range(3):  # Newton's method on log(erfc(x)), which neither underflows nor bends much
        scaled = erfcx(x)
        x = x + (np.log(scaled) - x * x - wanted) * scaled / _PEAK_SLOPE
    return x
