"""How a gamma sample moves with its concentration, while its quantile stays fixed."""

from __future__ import annotations

import numpy as np

from ..._core import Array, namespace
from .gamma_function import digamma

SERIES_BELOW = 2
SERIES_TERMS = 26
NODES = 32
# The integral stops where its integrand has fallen to exp(-DECAY).
DECAY = 36


def gamma_slope(alpha: Array, x: Array) -> Array:
    """``-dP/dalpha / (dP/dx)``, where ``P(alpha, x)`` is the distribution function."""
    a, wide = alpha.astype(np.float64), x.astype(np.float64)
    small = wide < SERIES_BELOW
    result = namespace(x).empty_like(wide)
    result[small] = _by_series(a[small], wide[small])
    result[~small] = _by_quadrature(a[~small], wide[~small])
    return result.astype(x.dtype)


def _by_series(a: Array, x: Array) -> Array:
    """Differentiates the power series of ``P`` term by term."""
    term, factor = x / a, digamma(a + 1) - np.log(x)
    total = term * factor
    for n in range(1, SERIES_TERMS):
        term, factor = term * x / (a + n), factor + 1 / (a + n)
        total += term * factor
    return total


def _by_quadrature(a: Array, x: Array) -> Array:
    """Integrates the density's derivative at ``x * exp(s)``, over the tail that ``x`` cuts off."""
    end = namespace(x).where(x >= a, 1, -1) * np.sqrt(2 * DECAY / x)
    for _ in range(5):  # Newton's method
        end -= (a * end - x * np.expm1(end) + DECAY) / (a - x * np.exp(end))
    offset, total = np.log(x) - digamma(a), 0
    for node, weight in zip(*np.polynomial.legendre.leggauss(NODES), strict=True):
        s = end * (node + 1) / 2
        total += weight * (offset + s) * np.exp(a * s - x * np.expm1(s))
    return x * end / 2 * total
