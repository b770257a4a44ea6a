"""Convolutions that read 16-bit floats as they lie.

A 1x1 one is a product over pixels. Another is an ``implicit_gemm``, where the processor multiplies
two of them at a time. Elsewhere it does so much with each number that to widen it costs little.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...._core import Array
from ...allocation import empty
from ...channels import channels_first, channels_last
from ...offsets import offsets
from ...table_cache import remembered
from ..copying import contiguous
from ..gemm import Tables, gemm, multiplies_pairs
from ..matmul import matmul
from . import implicit_gemm
from .geometry import Geometry
from .workspace import Workspace

FEWEST = 8  # channels and filters in a group


def suits(g: Geometry, dtype: Any) -> bool:
    if 0 in (*g.input_shape, *g.output_shape):
        return False
    if g.taps == max(g.stride) == 1:
        return _is_product(g)
    sizes = g.channels // g.groups, g.filters // g.groups
    return all(n % 2 == 0 and n >= FEWEST for n in sizes) and multiplies_pairs(np.empty(0, dtype))


def _is_product(g: Geometry) -> bool:
    return g.taps == g.groups == max(g.stride) == 1 and g.size == g.output and not any(g.padding)


def _rows(images: Array) -> Array:
    return channels_last(images).reshape(-1, images.shape[1])


def _images(rows: Array, g: Geometry) -> Array:
    return channels_first(rows.reshape(g.batch, *g.size, -1))


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry) -> Array:
    if not _is_product(g):
        return implicit_gemm.forward(x, weight, bias, g, Workspace())
    return _images(matmul(_rows(x), weight.reshape(g.filters, -1).T, bias), g)


def backward_data(grad: Array, weight: Array, g: Geometry) -> Array:
    if not _is_product(g):
        return implicit_gemm.backward_data(grad, weight, g, Workspace())
    return _images(matmul(_rows(grad), weight.reshape(g.filters, -1), None), g)


def backward_filter(x: Array, grad: Array, g: Geometry) -> Array:
    if _is_product(g):
        return matmul(_rows(grad).T, _rows(x), None).reshape(g.weight_shape)
    padded = Workspace().padded(x, g.padding, g.padded_size)
    result = empty((g.filters, *g.kernel, g.channels // g.groups), x.dtype)
    gemm(contiguous(_rows(grad).T), padded, result, _filter_tables(g), None, False)
    return channels_first(result)


@remembered
def _filter_tables(g: Geometry) -> Tables:
    """The sums run over pixels, so only a row of the gradient's transpose has them in pairs.

    There is a product for each tap; or for each row of taps, if their channels follow each other.
    """
    pixels, taps = implicit_gemm.pixels_and_taps(g, 0)
    channels, filters = g.channels // g.groups, g.filters // g.groups
    run = g.kernel[-1] if taps[-1] == channels else 1
    batch, depth = (g.groups, *g.kernel[:-1], g.kernel[-1] // run), g.taps * channels
    return Tables(
        a_batch=offsets((g.groups, g.taps // run), (filters * g.pixels, 0)),
        a_rows=offsets((filters,), (g.pixels,)),
        a_columns=offsets((g.pixels,), (1,)),
        b_batch=offsets(batch, (channels, *taps)),
        b_rows=pixels,
        b_step=1,
        c_batch=offsets((g.groups, g.taps // run), (filters * depth, run * channels)),
        c_rows=offsets((filters,), (depth,)),
        columns=run * channels,
    )
