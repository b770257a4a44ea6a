"""Sums along any axes."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import without_repeats
from ..allocation import empty
from ..reference import summation
from ..reference.elementwise import map_into
from ..rehearsal import rehearsed
from .fold import Fold
from .folding import SMALL, fold, foldable
from .launching import reals

SUM = Fold(np.add)


@rehearsed
def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Any:
    if x.size < SMALL or not reals(x):
        return NotImplemented
    if foldable(x, axes):
        return fold(SUM, x, axes, keepdims)
    once = without_repeats(x)
    return NotImplemented if once.size == x.size else _of_repeats(once, x.shape, axes, keepdims)


def _of_repeats(once: Array, shape: Shape, axes: Shape, keepdims: bool) -> Array:
    """The sum of an array that is broadcast to a shape, as the gradient of another sum is."""
    repeats = math.prod([shape[axis] // once.shape[axis] for axis in axes])
    part = summation.sum_axes(once, axes, True)
    total = empty([1 if axis in axes else size for axis, size in enumerate(shape)], part.dtype)
    map_into(total, np.multiply, (part, float(repeats)))
    return total if keepdims else total.squeeze(axes)


@rehearsed
def sum_integers(x: Array, axes: Shape, keepdims: bool) -> Any:
    return fold(SUM, x, axes, keepdims) if foldable(x, axes) else NotImplemented
