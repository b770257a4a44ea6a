"""The Euclidean norm, which gradient clipping takes of every parameter."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.arrays import Array, Shape
from .summation import sum_of_squares, total

__all__ = ["sum_of_squares", "vector_norm"]


def vector_norm(x: Array, p: float, axes: Shape, keepdims: bool) -> Any:
    squares = total(x, axes, keepdims, squares=True) if p == 2 else NotImplemented
    return squares if squares is NotImplemented else np.sqrt(squares)
