"""Log-gamma, its derivatives and Hurwitz's zeta, on flat float64 arrays."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from ..._core import Array
from .piecewise import piecewise
from .taylor_table import TaylorTable

_FAR = 12  # from here on, the asymptotic series have full precision
_DENSITY = 64


@cache
def _bernoulli() -> list[float]:
    """``B(2k) / (2k)!`` for k = 1, 2, ..., by the differential equation of ``coth``."""
    found = [1 / 12]
    for k in range(2, 11):
        found.append(-sum(a * b for a, b in zip(found, found[::-1], strict=True)) / (2 * k + 1))
    return found


def _bernoulli_series(x: Array, skip: int) -> Array | float:
    """The sum over k of ``B(2k) / (2k)! * (2k - skip)! / x**(2k - 2)``."""
    total, step = 0.0, 1 / (x * x)
    for k, ratio in reversed(list(enumerate(_bernoulli(), 1))):
        total = total * step + ratio * math.factorial(2 * k - skip)
    return total


def stirling_correction(x: Array) -> Array:
    """What Stirling's formula leaves out of ``lgamma(x)``, for large ``x``."""
    return _bernoulli_series(x, 2) / x


def lgamma(x: Array) -> Array:
    """``log(abs(gamma(x)))``."""
    return piecewise(
        (x,),
        (np.isinf(x), math.inf),
        (x < 0, _lgamma_reflected),
        (x < 1, lambda x: _lgamma_table()(x + 1) - np.log(x)),
        (x < _FAR, _lgamma_table()),
        (
            True,
            lambda x: (
                (x - 0.5) * (np.log(x) - 1)
                + (math.log(2 * math.pi) - 1) / 2
                + stirling_correction(x)
            ),
        ),
    )


def _lgamma_reflected(x: Array) -> Array:
    return math.log(math.pi) - np.log(np.abs(np.sin(math.pi * (x - np.rint(x))))) - lgamma(1 - x)


@cache
def _lgamma_table() -> TaylorTable:
    grid = np.arange(_DENSITY, _FAR * _DENSITY + 1) / _DENSITY
    rows = [np.log([math.gamma(x) for x in grid]), digamma(grid)]
    rows += [(-1) ** n / n * _zeta_sum(n, grid) for n in range(2, 9)]
    return TaylorTable(1, _DENSITY, rows)


def digamma(x: Array) -> Array:
    """The derivative of ``lgamma``."""
    return piecewise(
        (x,),
        (x >= 0, _digamma_shifted),
        (
            x != np.rint(x),
            lambda x: _digamma_shifted(1 - x) - math.pi / np.tan(math.pi * (x - np.rint(x))),
        ),
    )


def _digamma_shifted(x: Array) -> Array:
    far = x + _FAR
    total = np.log(far) - 0.5 / far - _bernoulli_series(far, 1) / (far * far)
    for k in range(_FAR - 1, 0, -1):
        total -= 1 / (x + k)
    return total - 1 / x


def polygamma(order: int, x: Array) -> Array:
    """The derivative of ``digamma`` of an order above zero."""
    factorial = math.factorial(order) if order <= 170 else math.inf
    return (-1.0) ** (order + 1) * factorial * zeta(np.full_like(x, order + 1), x)


def zeta(s: Array, q: Array) -> Array:
    """The sum of ``(q + k) ** -s`` over k = 0, 1, ..."""
    return piecewise(
        (s, q),
        (s == 1, math.inf),
        (s < 1, math.nan),
        (q > 0, _zeta_sum),
        (q == np.floor(q), math.inf),
        ((q < 0) & (s == np.floor(s)), _zeta_reflected),
    )


def _zeta_sum(s: Array | int, q: Array) -> Array:
    """The first terms one by one, and the others by the Euler-Maclaurin formula."""
    far = q + _FAR
    tail, rising = 1 / (s - 1) + 0.5 / far, s / (far * far)
    for k, ratio in enumerate(_bernoulli(), 1):
        tail = tail + ratio * rising
        rising = rising * ((s + 2 * k - 1) / far) * ((s + 2 * k) / far)
    scale = far ** (1 - s)
    total = np.where(scale == 0, 0, scale * tail)
    for k in reversed(range(_FAR)):
        total += (q + k) ** -s
    return total


def _zeta_reflected(s: Array, q: Array) -> Array:
    """The terms with a negative base are, but for their sign, a difference of two zetas."""
    whole = np.floor(q)
    negative_terms = _zeta_sum(s, whole + 1 - q) - _zeta_sum(s, 1 - q)
    return _zeta_sum(s, q - whole) + (-1.0) ** s * negative_terms
