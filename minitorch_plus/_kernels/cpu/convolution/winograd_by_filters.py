"""Winograd's algorithm where the filters are many and the tiles are few.

The tiles are transformed beforehand, a chunk at a time. A task takes a few filters, and they are
in the basis only within the second-level cache: there they are four times their size.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...._core import Array, Shape
from ...reference.convolution.winograd import FEWEST_TILES, WIDEST_BAND
from ...reference.convolution.winograd_transforms import Transform
from ...reference.convolution.workspace import Workspace
from ...reference.elementwise import map_into
from ..language import (
    Floats,
    Int,
    OutBytes,
    OutFloats,
    Strided,
    loop,
    minimum,
    scratch,
    share,
    width,
)
from ..launching import new, strides_of, task_count
from ..matrix import multiply
from ..runtime.kernel import kernel
from ..tile import ROWS, panel_width, whole_vectors
from . import basis
from .tiling import FREE, Tiling
from .transformed import Transformed, odd_lines

CHANNELS_AT_A_TIME = WIDEST_BAND
FILTERS_AT_A_TIME = 8 * ROWS  # when their gradient is wanted


@kernel
def _to_tiles(
    task: Int, tasks: Int, x: Floats, tiles: OutFloats, first: Int, count: Int, band: Int,
    point_step: Int, channels: Int, height: Int, breadth: Int, grid_y: Int, grid_x: Int, top: Int,
    left: Int, *, transform: Transform,
) -> None:  # fmt: skip
    images = Tiling(x, channels, height, breadth, grid_y, grid_x, top, left)
    target = Transformed(tiles, count, band, point_step)
    basis.from_images(images, first, share(task, tasks, count), target, transform)


@kernel
def _correlate(
    task: Int, tiles: Floats, weight: Strided, bias: Floats, y: OutFloats, spoilt: OutBytes,
    first: Int, count: Int, point_step: Int, channels: Int, filters: Int, channel_step: Int,
    filter_step: Int, flip: Int, height: Int, breadth: Int, grid_y: Int, grid_x: Int, *, m: int,
) -> None:  # fmt: skip
    """Each task makes one panel of the output's channels."""
    points, panel, start = (m + 2) ** 2, panel_width(), task * panel_width()
    columns, steps = minimum(panel, filters - start), (channel_step, filter_step)
    inputs = Transformed(tiles, count, CHANNELS_AT_A_TIME, point_step)
    weight_step = odd_lines(CHANNELS_AT_A_TIME * panel)
    weights = Transformed(scratch() + FREE, CHANNELS_AT_A_TIME, panel, weight_step)
    sums = Transformed(weights.start + points * weight_step, count, panel, odd_lines(count * panel))
    for at in loop(0, points * sums.point_step, width()):
        sums.start.store(at, 0.0)
    for c in loop(0, channels, CHANNELS_AT_A_TIME):
        depth = minimum(CHANNELS_AT_A_TIME, channels - c)
        source = weight + (c * channel_step + start * filter_step)
        basis.from_filters(source, steps, depth, columns, flip, weights, m)
        for point in loop(points):
            factors = inputs.matrix(point, c), weights.matrix(point).start
            multiply(sums.matrix(point), *factors, count, whole_vectors(columns), depth, True)
    target = Tiling(y + start, filters, height, breadth, grid_y, grid_x)
    shift = bias.unless(bias.exists, bias + start)
    basis.to_images(sums, count, target, first, columns, shift, spoilt, m)


@kernel
def _filter_gradient(
    task: Int, tiles: Floats, grads: Floats, weight: OutFloats, spoilt: OutBytes, count: Int,
    x_step: Int, grad_step: Int, channels: Int, filters: Int, *, m: int,
) -> None:  # fmt: skip
    """Each task makes the gradient of some filters, for one panel of the channels."""
    panel = panel_width()
    panels = (channels + panel - 1) // panel
    top, left = task // panels * FILTERS_AT_A_TIME, task % panels * panel
    rows, columns = minimum(FILTERS_AT_A_TIME, filters - top), minimum(panel, channels - left)
    inputs = Transformed(tiles, count, panel, x_step)
    outputs = Transformed(grads, count, FILTERS_AT_A_TIME, grad_step)
    sums = Transformed(scratch() + FREE, rows, panel, odd_lines(FILTERS_AT_A_TIME * panel))
    for point in loop((m + 2) ** 2):
        factors = outputs.matrix(point, top).transposed(), inputs.matrix(point, left).start
        multiply(sums.matrix(point), *factors, rows, whole_vectors(columns), count)
    target = weight + (top * channels + left) * basis.TAPS
    basis.to_filters(sums, rows, columns, target, channels * basis.TAPS, spoilt, m)


def _chunks(count: int) -> Iterator[tuple[int, int]]:
    """The first tile of each chunk, and how many it has. None is larger than the first."""
    size = -(-count // -(-count // FEWEST_TILES))
    return ((first, min(size, count - first)) for first in range(0, count, size))


def _transformed(
    x: Array, chunk: tuple[int, int], band: int, grid: Shape, padding: Shape, transform: Transform,
    workspace: Workspace,
) -> Array:  # fmt: skip
    channels = x.shape[3]
    point_step = odd_lines(chunk[1] * -(-channels // band) * band)
    tiles = workspace.take(((transform[1] + 2) ** 2, point_step), x)
    tasks = task_count(tiles.size, chunk[1])
    _to_tiles(
        tasks, tasks, x, tiles, *chunk, band, point_step, channels, *x.shape[1:3], *grid, *padding,
        transform=transform,
    )  # fmt: skip
    return tiles


def correlate(
    x: Array, weight: Array, bias: Array | None, y: Array, spoilt: Array, grid: Shape,
    padding: Shape, m: int, flip: bool, workspace: Workspace,
) -> None:  # fmt: skip
    """Fills ``y`` from channels-last images and a (channels, filters, 3, 3) weight."""
    for chunk in _chunks(len(x) * grid[0] * grid[1]):
        room = Workspace(workspace.block)
        tiles = _transformed(x, chunk, CHANNELS_AT_A_TIME, grid, padding, ("input", m), room)
        _correlate(
            -(-weight.shape[1] // panel_width()), tiles, weight, bias, y, spoilt, *chunk,
            tiles.shape[1], *weight.shape[:2], *strides_of(weight)[:2], flip, *y.shape[1:3], *grid,
            m=m,
        )  # fmt: skip


def filter_gradient(
    x: Array, grad: Array, result: Array, spoilt: Array, grid: Shape, padding: Shape, m: int,
    workspace: Workspace,
) -> None:  # fmt: skip
    """Fills the (filters, channels, 3, 3) ``result`` from channels-last images."""
    filters, channels = result.shape[:2]
    tasks = -(-filters // FILTERS_AT_A_TIME) * -(-channels // panel_width())
    for chunk in _chunks(len(x) * grid[0] * grid[1]):
        room, part = Workspace(workspace.block), new(*result.shape) if chunk[0] else result
        tiles = _transformed(x, chunk, panel_width(), grid, padding, ("input", m), room)
        grads = _transformed(grad, chunk, FILTERS_AT_A_TIME, grid, (0, 0), ("output", m), room)
        _filter_gradient(
            tasks, tiles, grads, part, spoilt, chunk[1], tiles.shape[1], grads.shape[1], channels,
            filters, m=m,
        )  # fmt: skip
        if part is not result:
            map_into(result, np.add, (result, part))
