"""The weights with which each mode of interpolation resizes one axis.

``step`` is the distance between outputs, in inputs. It is a NumPy scalar in the precision in
which positions are worked out.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array
from .axis_map import AxisMap


def nearest(length: int, count: int, step: Any, exact: bool) -> AxisMap:
    """Copies the input under each output's left edge or, if ``exact``, under its centre."""
    positions = (np.arange(count) + 0.5 * exact) * float(step)
    return AxisMap.picking(
        np.minimum(positions.astype(np.float32).astype(np.int64), length - 1), length
    )


def linear(length: int, count: int, step: Any, align_corners: bool) -> AxisMap:
    """Blends the two inputs around each output."""
    positions = _positions(count, step, align_corners).clip(0, length - 1)
    left = np.floor(positions)
    columns = np.minimum(left.astype(np.int64) + np.arange(2), length - 1)
    return AxisMap.from_table(
        columns, np.hstack([1 - (positions - left), positions - left]), length
    )


def cubic(length: int, count: int, step: Any, align_corners: bool) -> AxisMap:
    """Fits a cubic through the four inputs around each output. The edges repeat."""
    positions = _positions(count, step, align_corners)
    columns = np.floor(positions).astype(np.int64) + np.arange(-1, 3)
    weights = _keys_cubic(abs(columns - positions), -0.75)
    return AxisMap.from_table(columns.clip(0, length - 1), weights, length)


def antialiased(length: int, count: int, step: Any, mode: str) -> AxisMap:
    """Stretches the filter when shrinking, so that every input counts, as Pillow does."""
    radius, shape = _FILTERS[mode]
    stretch = max(float(step), 1.0)
    centres = (np.arange(count)[:, None] + 0.5) * float(step)
    starts, ends = (
        (centres + side * radius * stretch + 0.5).astype(np.int64).clip(0, length)
        for side in (-1, 1)
    )
    columns = starts + np.arange((ends - starts).max())
    weights = shape(abs(columns + 0.5 - centres) / stretch) * (columns < ends)
    totals = weights.sum(1, keepdims=True)
    return AxisMap.from_table(
        columns, weights / np.where(totals, totals, 1), length, columns < ends
    )


def cubic_near(distance: Any, slope: float) -> Any:
    """Keys' cubic filter at distances of up to 1. ``slope`` is its slope at 1."""
    return ((slope + 2) * distance - (slope + 3)) * distance * distance + 1


def cubic_far(distance: Any, slope: float) -> Any:
    """Keys' cubic filter at distances from 1 to 2."""
    return (((distance - 5) * distance + 8) * distance - 4) * slope


def _keys_cubic(distance: Array, slope: float) -> Array:
    return np.where(
        distance <= 1, cubic_near(distance, slope), cubic_far(np.minimum(distance, 2), slope)
    )


def _positions(count: int, step: Any, align_corners: bool) -> Array:
    """A column with each output's place among the inputs."""
    index = np.arange(count, dtype=step.dtype)[:, None]
    return index * step if align_corners else (index + 0.5) * step - 0.5


_FILTERS: dict[str, tuple[int, Callable[[Array], Array]]] = {
    "bilinear": (1, lambda distance: np.maximum(1 - distance, 0)),
    "bicubic": (2, lambda distance: _keys_cubic(distance, -0.5)),
    "lanczos": (3, lambda distance: np.sinc(distance) * np.sinc(distance / 3) * (distance < 3)),
}
