"""The classical orthogonal polynomials, by their recurrences, on flat float64 arrays."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..._core import Array
from .piecewise import piecewise

_LONG = 64  # from this degree, Chebyshev's polynomials are cheaper as sines and cosines
_NO_DEGREE = 2.0**63  # what does not fit an int64 counts as negative, as NaN does


def _recur(
    x: Array, degree: Array, first: Array, step: Callable[[int, Array, Array], Array]
) -> Array:
    """p(degree), where p(0) is 1, p(1) is ``first``, and p(k+1) is ``step(k, p(k), p(k-1))``."""
    degree = np.where(degree < _NO_DEGREE, np.trunc(degree), -1)
    result = np.where(degree < 0, 0, np.where(degree == 0, 1, first))
    previous, current, k = np.ones_like(x), first, 1
    while ((degree > k) & ~np.isnan(current)).any():  # overflow ends in NaN, which then stays
        previous, current, k = current, step(k, current, previous), k + 1
        result = np.where(degree >= k, current, result)
    return result


def chebyshev(kind: str, shifted: bool, x: Array, degree: Array) -> Array:
    """Of kind ``"t"``, ``"u"``, ``"v"`` or ``"w"``; on ``[0, 1]`` if shifted, else ``[-1, 1]``."""

    def by_recurrence(x: Array, n: Array) -> Array:
        first = x if kind == "t" else 2 * x + {"u": 0, "v": -1, "w": 1}[kind]
        return _recur(x, n, first, lambda k, p, before: 2 * x * p - before)

    def by_angle(x: Array, n: Array) -> Array:
        angle, sign = np.arccos(np.abs(x)), np.where(x < 0, (-1.0) ** n, 1)
        if kind == "t":
            return sign * np.cos(n * angle)
        if kind == "u":
            return sign * _sine_ratio(n + 1, angle)
        cosines = np.cos((n + 0.5) * angle) / np.cos(angle / 2)
        mirrored = (x < 0) == (kind == "v")  # V and W are each other's mirror images
        return sign * np.where(mirrored, _sine_ratio(2 * n + 1, angle / 2), cosines)

    x = 2 * x - 1 if shifted else x
    periodic = (np.abs(x) <= 1) & (degree >= _LONG) & (degree < _NO_DEGREE)
    return piecewise((x, np.trunc(degree)), (periodic, by_angle), (True, by_recurrence))


def _sine_ratio(multiple: Array, angle: Array) -> Array:
    return np.where(angle == 0, multiple, np.sin(multiple * angle) / np.sin(angle))


def hermite(scale: int, x: Array, degree: Array) -> Array:
    """The physicists' polynomial for a ``scale`` of 2, and the probabilists' for 1."""
    return _recur(x, degree, scale * x, lambda k, p, before: scale * (x * p - k * before))


def laguerre(x: Array, degree: Array) -> Array:
    """Laguerre's polynomial."""
    return _recur(
        x, degree, 1 - x, lambda k, p, before: ((2 * k + 1 - x) * p - k * before) / (k + 1)
    )


def legendre(x: Array, degree: Array) -> Array:
    """Legendre's polynomial."""
    return _recur(x, degree, x, lambda k, p, before: ((2 * k + 1) * x * p - k * before) / (k + 1))
