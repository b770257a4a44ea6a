"""The regularised incomplete gamma functions, on flat float64 arrays."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from ..._core import Array
from .gamma_function import lgamma, stirling_correction
from .piecewise import piecewise

_LARGE = 100  # above this, the series and the fraction would need too many terms
_EPSILON = 2.0**-53


def incomplete_gamma(upper: bool, a: Array, x: Array) -> Array:
    """The share of the gamma integral that lies above ``x`` if ``upper``, else below it."""
    below = x < np.where(a > _LARGE, a, a + 1)
    # The side away from the peak is found directly, so that a small share keeps its digits.
    share = piecewise(
        (a, x),
        (~((a >= 0) & (x >= 0)) | ((a == x) & ((a == 0) | np.isinf(a))), math.nan),
        ((a == 0) | (x == 0) | np.isinf(a) | np.isinf(x), 0.0),
        (a > _LARGE, _tail_by_quadrature),
        (below, _lower_by_series),
        (True, _upper_by_fraction),
    )
    return np.where((below & (a != 0)) != upper, share, 1 - share)


def _lower_by_series(a: Array, x: Array) -> Array:
    term, total, k = np.ones_like(x), np.ones_like(x), 0
    while (term > _EPSILON * total).any():
        k += 1
        term *= x / (a + k)
        total += term
    return total * np.exp(a * np.log(x) - x - lgamma(a + 1))


def _upper_by_fraction(a: Array, x: Array) -> Array:
    """Legendre's continued fraction, from a depth that suffices for any ``x >= a + 1``."""
    tail = np.zeros_like(x)
    for k in range(120, 0, -1):
        tail = k * (k - a) / (x - a + 2 * k + 1 - tail)
    return np.exp(a * np.log(x) - x - lgamma(a)) / (x - a + 1 - tail)


def _tail_by_quadrature(a: Array, x: Array) -> Array:
    """With ``t = a * exp(s)`` the integrand is a bell about ``s = 0``, ``1 / sqrt(a)`` wide."""
    start = np.log1p((x - a) / a)
    # Over this span it falls by a factor of exp(40) or more.
    span = np.where(x < a, -1, 1) * np.minimum(40 / np.abs(x - a), 12 / np.sqrt(a))
    total = np.zeros_like(x)
    for node, weight in _gauss_legendre():
        s = start + span * (node + 1) / 2
        total += weight / 2 * np.exp(a * (s - np.expm1(s)))
    return total * np.abs(span) * np.sqrt(a / (2 * math.pi)) * np.exp(-stirling_correction(a))


@cache
def _gauss_legendre() -> list[tuple[float, float]]:
    return list(zip(*np.polynomial.legendre.leggauss(40), strict=True))
