"""Sums. A GPU adds in a tree along any axis, so float32 needs no wider total."""

from __future__ import annotations

from ..._core import Array, Shape
from ..widening import widened


def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Array:
    x = widened(x)
    return x.sum(axes, x.dtype, None, keepdims)  # type: ignore[call-overload]
