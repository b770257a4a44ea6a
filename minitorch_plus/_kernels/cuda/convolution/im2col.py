"""im2col and col2im, each in one launch instead of one for each tap."""

from __future__ import annotations

from typing import Any

from ...._core import Array
from ...reference.convolution.geometry import Geometry
from ...reference.window import Window
from ..launch import over_elements, suits
from ..layouts import dense
from ..pooling import MOST_DIMS, packed


def _run(kernel: str, count: int, images: Array, rows: Array, g: Geometry) -> Any:
    if not suits(images, rows) or len(g.size) > MOST_DIMS:
        return NotImplemented
    window = Window(g.padded_size, g.output, g.kernel, g.stride, (0,) * len(g.size), g.dilation)
    args = (images, rows, packed(window), count, g.channels, g.channels // g.groups)
    over_elements(f"windows.{kernel}", images, count, *args)
    return None


def copy_windows(images: Array, rows: Array, g: Geometry) -> Any:
    return _run("im2col", rows.size // g.taps, images, rows, g)


def add_windows(images: Array, rows: Array, g: Geometry) -> Any:
    return _run("col2im", images.size, images, dense(rows), g)
