"""The largest or the smallest elements along axes. A NaN beats every number."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array, Shape, namespace
from ..widening import tunable_in_halves


@tunable_in_halves
def extremes(x: Array, axes: Shape, keepdims: bool, largest: bool) -> Array:
    """Their values."""
    return (x.max if largest else x.min)(axes, keepdims=keepdims)


@tunable_in_halves
def extreme_places(x: Array, axes: Shape, keepdims: bool, largest: bool) -> Array:
    """Where the first of each lies: along one axis, or along all as if they were flat."""
    axis: Any = axes[0] if len(axes) == 1 else None
    found = (x.argmax if largest else x.argmin)(axis, keepdims=keepdims)
    return found.astype(np.int64, copy=False)


@tunable_in_halves
def extremes_and_places(x: Array, axis: int, keepdims: bool, largest: bool) -> tuple[Array, Array]:
    """Both, along one axis."""
    places = extreme_places(x, (axis,), True, largest)
    values = namespace(x).take_along_axis(x, places, axis)
    return (values, places) if keepdims else (values.squeeze(axis), places.squeeze(axis))
