"""Exponentials that are normalised along an axis, shifted so that they can't overflow."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..._core import Array, Shape, namespace
from ..allocation import empty_like
from ..widening import tunable_in_halves
from . import row_formulas
from .row_maps import map_rows
from .summation import sum_axes


def softmax(x: Array, axis: int) -> Array:
    """``exp(x) / sum(exp(x))``, for an array that is not empty."""
    return _along(axis, row_formulas.softmax, x)


def softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    """The gradient of ``softmax``, from its result."""
    return _along(axis, row_formulas.softmax_backward, grad, y)


def log_softmax(x: Array, axis: int) -> Array:
    """``x - log(sum(exp(x)))``, for an array that is not empty."""
    return _along(axis, row_formulas.log_softmax, x)


def log_softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    """The gradient of ``log_softmax``, from its result."""
    return _along(axis, row_formulas.log_softmax_backward, grad, y)


def _along(axis: int, formula: Callable[..., Array], *arrays: Array) -> Array:
    result = empty_like(arrays[-1])
    rows = [result, *arrays]
    if axis not in (-1, result.ndim - 1):
        rows = [x.swapaxes(axis, -1) for x in rows]
    map_rows(rows[0], formula, rows[1:])
    return result


@tunable_in_halves
def logsumexp(x: Array, axes: Shape) -> Array:
    """``log(sum(exp(x)))``, with the reduced axes kept."""
    xp = namespace(x)
    shift = x.real.max(axes, keepdims=True) if x.size else x.real.sum(axes, keepdims=True)
    shift = xp.where(np.isinf(shift), 0, shift)
    terms = np.subtract(x, shift, out=empty_like(x))
    return np.log(sum_axes(np.exp(terms, out=terms), axes, True)) + shift
