"""The Euclidean norm, with no array of squares."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape
from ..widening import wide
from .summation import summed


def _add_square(total: Array, x: Array) -> None:
    total += x * x


def vector_norm(x: Array, p: float, axes: Shape, keepdims: bool) -> Any:
    if p != 2 or all(x.shape[axis] == 1 for axis in axes):
        return NotImplemented
    if (squares := summed(_add_square, x, axes, wide(x.dtype))) is NotImplemented:
        return NotImplemented
    return np.sqrt(squares if keepdims else squares.squeeze(axes))
