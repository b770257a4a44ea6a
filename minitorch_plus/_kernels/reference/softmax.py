"""Exponentials that are normalised along an axis, shifted so that they can't overflow."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Shape, namespace
from ..allocation import empty_like
from ..widening import tunable_in_halves
from .summation import sum_axes


@tunable_in_halves
def softmax(x: Array, axis: int) -> Array:
    """``exp(x) / sum(exp(x))``, for an array that is not empty."""
    y = np.subtract(x, x.max(axis, keepdims=True), out=empty_like(x))
    np.exp(y, out=y)
    y /= sum_axes(y, (axis,), True)
    return y


@tunable_in_halves
def softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    """The gradient of ``softmax``, from its result."""
    result = np.multiply(grad, y, out=empty_like(y))
    np.subtract(grad, sum_axes(result, (axis,), True), out=result)
    result *= y
    return result


@tunable_in_halves
def log_softmax(x: Array, axis: int) -> Array:
    """``x - log(sum(exp(x)))``, for an array that is not empty."""
    y = np.subtract(x, x.max(axis, keepdims=True), out=empty_like(x))
    y -= np.log(sum_axes(np.exp(y, out=empty_like(y)), (axis,), True))
    return y


@tunable_in_halves
def log_softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    """The gradient of ``log_softmax``, from its result."""
    result = np.exp(y, out=empty_like(y))
    result *= sum_axes(grad, (axis,), True)
    return np.subtract(grad, result, out=result)


@tunable_in_halves
def logsumexp(x: Array, axes: Shape) -> Array:
    """``log(sum(exp(x)))``, with the reduced axes kept."""
    xp = namespace(x)
    shift = x.real.max(axes, keepdims=True) if x.size else x.real.sum(axes, keepdims=True)
    shift = xp.where(np.isinf(shift), 0, shift)
    terms = np.subtract(x, shift, out=empty_like(x))
    return np.log(sum_axes(np.exp(terms, out=terms), axes, True)) + shift
