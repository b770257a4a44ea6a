"""The ``gemm`` algorithm on a GPU: one launch pads the images and copies out their windows, and
cuBLAS writes their product with the weight in its place. The matrix is built for as many images
as a share of the GPU's memory holds.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ...._core import Array, namespace
from ...._core.arrays import address
from ...allocation import empty
from ...channels import channels_first, channels_last
from ...reference.convolution.geometry import Geometry
from ...reference.convolution.grouping import by_group
from ...reference.convolution.workspace import SLACK, Workspace
from ...reference.copying import copy, copy_into
from ...widening import wide
from ..hardware import hardware_of
from ..launch import over_elements
from ..layouts import fresh
from ..matmul import multiply_into, takes
from .windows import suits, window_of

MEMORY_SHARE = 1 / 32
LANES = 4  # channels that a thread moves at once, where it can


def forward(x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace) -> Any:
    if not (suits(g, x, weight) and takes(x, weight)):
        return NotImplemented
    y, matrix = fresh(x, g.batch, *g.output, g.filters), _weight_matrix(weight, g).swapaxes(1, 2)
    if bias is not None:
        copy_into(y, bias)
    for images, rows in _windows(x, g, workspace):
        multiply_into(by_group(y[images], g.groups), rows, matrix, bias is not None)
    return channels_first(y)


def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Any:
    if not (suits(g, grad, weight) and takes(grad, weight)):
        return NotImplemented
    pixels, matrix = channels_last(grad), _weight_matrix(weight, g)
    grad_x = fresh(grad, g.batch, *g.size, g.channels)
    if _is_own_matrix(g):
        multiply_into(by_group(grad_x, g.groups), by_group(pixels, g.groups), matrix)
        return channels_first(grad_x)
    # The taps' terms stay in float32, so that their sum is rounded once.
    for images, rows in _pieces(empty((0,), wide(grad.dtype), namespace(grad)), g, workspace):
        multiply_into(by_group(rows, g.groups), by_group(pixels[images], g.groups), matrix)
        _move("col2im", grad_x[images], rows, grad_x[images].size, g)
    return channels_first(grad_x)


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Any:
    if not (suits(g, x, grad) and takes(x, grad)):
        return NotImplemented
    pixels, width = channels_last(grad), g.channels // g.groups
    total = empty((g.filters, *g.kernel, width), wide(x.dtype), namespace(x))
    for images, rows in _windows(x, g, workspace):
        filters = by_group(pixels[images], g.groups).swapaxes(1, 2)
        multiply_into(total.reshape(g.groups, -1, g.taps * width), filters, rows, images.start > 0)
    return copy(channels_first(total), x.dtype)


def _weight_matrix(weight: Array, g: Geometry) -> Array:
    """(groups, filters of a group, taps x channels of a group)."""
    return channels_last(weight).reshape(g.groups, g.filters // g.groups, -1)


def _is_own_matrix(g: Geometry) -> bool:
    """Whether each window is just its own pixel."""
    return g.taps == 1 and g.size == g.output and max(g.stride) == 1 and not any(g.padding)


def _pieces(like: Array, g: Geometry, workspace: Workspace) -> Iterator[tuple[slice, Array]]:
    """Some of the images, and room for their windows."""
    shape = math.prod(g.output), g.taps * g.channels
    room = int(hardware_of(like).memory_bytes * MEMORY_SHARE)
    if workspace.block is not None:
        room = workspace.block.nbytes - SLACK
    step = min(max(room // (math.prod(shape) * like.itemsize), 1), g.batch)
    rows = workspace.take((step, *shape), like)
    for start in range(0, g.batch, step):
        yield slice(start, start + step), rows[: g.batch - start]


def _windows(x: Array, g: Geometry, workspace: Workspace) -> Iterator[tuple[slice, Array]]:
    """Some of the images, and their windows as (groups, pixels, taps x channels of a group)."""
    pixels = channels_last(x)
    if _is_own_matrix(g):
        yield slice(0, g.batch), by_group(pixels, g.groups)
        return
    for images, rows in _pieces(x, g, workspace):
        _move("im2col", pixels[images], rows, rows.size // g.taps, g)
        yield images, by_group(rows, g.groups)


def _move(kernel: str, images: Array, rows: Array, count: int, g: Geometry) -> None:
    width = g.channels // g.groups
    lanes = 1 if width % LANES or address(images) % (LANES * images.itemsize) else LANES
    args = images, rows, window_of(g), count // lanes, g.channels, width
    blanks = (("lanes", str(lanes)),)
    over_elements(f"convolution.{kernel}", images, count // lanes, *args, blanks=blanks)
