"""Copies the patches of images to columns, and adds them back."""

from __future__ import annotations

import math

from ..._core import Array, namespace
from ..allocation import zeros
from .window import Window


def to_columns(x: Array, window: Window) -> Array:
    """From ``(*, C, H, W)`` to ``(*, C * taps, patches)``."""
    leading, taps = x.shape[:-2], math.prod(window.kernel)
    columns = zeros((*leading, taps, *window.output), x.dtype, namespace(x))
    for number, outputs, inputs in window.taps():
        columns[..., number, :, :][outputs] = x[inputs]
    return columns.reshape(*leading[:-1], leading[-1] * taps, math.prod(window.output))


def from_columns(columns: Array, window: Window) -> Array:
    """The transpose of ``to_columns``: where patches overlap, they add up."""
    taps = math.prod(window.kernel)
    leading = (*columns.shape[:-2], columns.shape[-2] // taps)
    columns = columns.reshape(*leading, taps, *window.output)
    x = zeros(leading + window.size, columns.dtype, namespace(columns))
    for number, outputs, inputs in window.taps():
        x[inputs] += columns[..., number, :, :][outputs]
    return x
