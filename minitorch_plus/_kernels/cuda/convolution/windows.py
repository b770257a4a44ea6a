"""A convolution's geometry, as the kernels of ``sources/convolution.cu`` take it."""

from __future__ import annotations

from ...._core import Array
from ...reference.convolution.geometry import Geometry
from ...reference.window import Window
from ..launch import floats
from ..pooling import MOST_DIMS, packed


def suits(g: Geometry, a: Array, b: Array) -> bool:
    """Whether the kernels take a pass with these operands."""
    return floats(a, b) and len(g.size) <= MOST_DIMS


def window_of(g: Geometry) -> Array:
    """The sources' ``Window``."""
    return packed(Window(g.size, g.output, g.kernel, g.stride, g.padding, g.dilation))
