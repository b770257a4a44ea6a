"""A kernel of one tap on row-major images, each of which is already a (channels, pixels) matrix.

``implicit_gemm`` takes this way where it can, since it needs no change of layout.
"""

from __future__ import annotations

import math

import numpy as np

from ...._core import Array
from ..elementwise import map_into
from ..matmul import matmul
from ..summation import sum_axes
from .geometry import Geometry

FEWEST_PIXELS = 64  # in an image


def suits(g: Geometry, *images: Array) -> bool:
    """Whether the convolution is such a product, with these for its operands."""
    for x in images:
        if not x.flags.c_contiguous:
            return False
    one_to_one = g.taps == 1 and g.size == g.output and max(g.stride) == 1 and not any(g.padding)
    # Each image gives its own gradient of the weight, which must not outgrow the image.
    return one_to_one and math.prod(g.size) >= max(FEWEST_PIXELS, min(g.channels, g.filters))


def _matrices(images: Array, g: Geometry) -> Array:
    return images.reshape(g.batch, g.groups, images.shape[1] // g.groups, -1)


def _by_group(weight: Array, g: Geometry) -> Array:
    return weight.reshape(g.groups, g.filters // g.groups, -1)


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry) -> Array:
    y = matmul(_by_group(weight, g), _matrices(x, g), None)
    if bias is not None:
        map_into(y, np.add, (y, bias.reshape(g.groups, -1, 1)))
    return y.reshape(g.output_shape)


def backward_data(grad: Array, weight: Array, g: Geometry) -> Array:
    x = matmul(_by_group(weight, g).swapaxes(1, 2), _matrices(grad, g), None)
    return x.reshape(g.input_shape)


def backward_filter(x: Array, grad: Array, g: Geometry) -> Array:
    by_image = matmul(_matrices(grad, g), _matrices(x, g).swapaxes(2, 3), None)
    return (sum_axes(by_image, (0,), False) if g.batch > 1 else by_image).reshape(g.weight_shape)
