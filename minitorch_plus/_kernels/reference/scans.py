"""Running sums, products and extremes along an axis."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..dispatch import tunable

_WIDER = {"f": "d", "F": "D"}


@tunable
def cumsum(x: Array, axis: int, from_end: bool) -> Array:
    """Running sums, added up in double precision."""
    order = (*[slice(None)] * axis, slice(None, None, -1 if from_end else 1))
    sums = x[order].cumsum(axis, _WIDER.get(x.dtype.char, x.dtype))
    return sums[order].astype(x.dtype, copy=from_end)


@tunable
def cumprod(x: Array, axis: int) -> Array:
    """Running products, multiplied in double precision."""
    return x.cumprod(axis, _WIDER.get(x.dtype.char, x.dtype)).astype(x.dtype, copy=False)


def accumulate(combine: Any, x: Array, axis: int) -> Array:
    """The running result of an associative function.

    NumPy's own ufuncs do it in one pass. Otherwise each round doubles the length of the run
    that every element has taken in.
    """
    if isinstance(combine, np.ufunc) and namespace(x) is np:
        return combine.accumulate(x, axis)
    result = x.copy()
    rows, reach = result.swapaxes(0, axis), 1
    while reach < len(rows):
        rows[reach:] = combine(rows[:-reach], rows[reach:])
        reach *= 2
    return result


def _last_marked(marks: Array, axis: int) -> Array:
    """For each place, the index of the last mark up to it, or 0."""
    xp = namespace(marks)
    places = xp.arange(marks.shape[axis], dtype=np.int64)
    return accumulate(np.maximum, marks * places.reshape(-1, *[1] * (marks.ndim - 1 - axis)), axis)


@tunable
def running_extreme(x: Array, axis: int, largest: bool) -> tuple[Array, Array]:
    """The running maximum or minimum, and the last index at which it was seen."""
    values = accumulate(np.maximum if largest else np.minimum, x, axis)
    return values, _last_marked((x == values) | (x != x), axis)


def logcumsumexp(x: Array, axis: int) -> Array:
    """``log(cumsum(exp(x)))``."""
    if x.dtype.kind != "c":
        return accumulate(np.logaddexp, x.astype(np.float64), axis).astype(x.dtype, copy=False)
    xp = namespace(x)
    terms = x.astype(np.complex128).swapaxes(0, axis)
    y = accumulate(_complex_logaddexp, terms, 0)
    # The angle is fixed only up to whole turns. Term by term, it would follow the larger of the
    # sum so far and the new term; so add up its changes since the last term that was the larger.
    restarts = xp.ones(y.shape, bool)
    restarts[1:] = terms[1:].real >= y[:-1].real
    changes = y.imag - xp.where(restarts, terms.imag, xp.roll(y.imag, 1, 0))
    changes = xp.nan_to_num((changes + np.pi) % (2 * np.pi) - np.pi)
    total = changes.cumsum(0)
    start = xp.take_along_axis(terms.imag + changes - total, _last_marked(restarts, 0), 0)
    y.imag = xp.where(np.isfinite(y), start + total, y.imag)
    return y.swapaxes(0, axis).astype(x.dtype)


def _complex_logaddexp(a: Array, b: Array) -> Array:
    xp = namespace(a)
    larger, smaller = xp.where(a.real > b.real, a, b), xp.where(a.real > b.real, b, a)
    return xp.where(smaller.real == -np.inf, larger, larger + np.log1p(np.exp(smaller - larger)))
