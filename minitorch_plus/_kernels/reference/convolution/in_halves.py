"""A 1x1 convolution of 16-bit floats: a product over pixels, which reads them as they lie.

Any other does so much with each number that to widen it first costs little.
"""

from __future__ import annotations

from ...._core import Array
from ...channels import channels_first, channels_last
from ..matmul import matmul
from .geometry import Geometry


def suits(g: Geometry) -> bool:
    plain = g.taps == g.groups == max(g.stride) == 1 and g.size == g.output and not any(g.padding)
    return plain and 0 not in (*g.input_shape, *g.output_shape)


def _rows(images: Array) -> Array:
    return channels_last(images).reshape(-1, images.shape[1])


def _images(rows: Array, g: Geometry) -> Array:
    return channels_first(rows.reshape(g.batch, *g.size, -1))


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry) -> Array:
    return _images(matmul(_rows(x), weight.reshape(g.filters, -1).T, bias), g)


def backward_data(grad: Array, weight: Array, g: Geometry) -> Array:
    return _images(matmul(_rows(grad), weight.reshape(g.filters, -1), None), g)


def backward_filter(x: Array, grad: Array, g: Geometry) -> Array:
    return matmul(_rows(grad).T, _rows(x), None).reshape(g.weight_shape)
