"""Variances and norms."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, Shape
from ..allocation import empty_like
from ..widening import tunable_in_halves
from .copying import copy_into
from .summation import sum_axes


def _squared(x: Array) -> Array:
    if x.dtype.kind == "c":
        return x.real * x.real + x.imag * x.imag
    return np.multiply(x, x, out=empty_like(x))


@tunable_in_halves
def squared_deviations(x: Array, axes: Shape, keepdims: bool) -> Array:
    """The sum of ``|x - mean| ** 2``, in float64, where no square of a float32 is out of range.

    It is accurate even when the mean dwarfs the spread.
    """
    count = math.prod([x.shape[axis] for axis in axes])
    centred = copy_into(empty_like(x, np.result_type(x.dtype, np.float64)), x)
    for _ in range(2):  # the second takes what rounding left of the mean
        centred -= sum_axes(centred, axes, True) / count
    return sum_axes(_squared(centred), axes, keepdims)


@tunable_in_halves
def sum_of_squares(x: Array) -> float:
    """Of all the elements, which are real."""
    return float(sum_axes(_squared(x), tuple(range(x.ndim)), False))


@tunable_in_halves
def vector_norm(x: Array, p: float, axes: Shape, keepdims: bool) -> Array:
    """The p-norm. For ``p`` of 0, the number of elements that are not zero."""
    if p == 2 and any(x.shape[axis] != 1 for axis in axes):
        return np.sqrt(sum_axes(_squared(x), axes, keepdims))
    size = np.abs(x)
    if p == 0:
        return sum_axes((size != 0).astype(size.dtype), axes, keepdims)
    if math.isinf(p):
        return (size.max if p > 0 else size.min)(axes, keepdims=keepdims)
    if p == 1 or all(x.shape[axis] == 1 for axis in axes):
        return sum_axes(size, axes, keepdims)
    return sum_axes(size**p, axes, keepdims) ** (1 / p)
