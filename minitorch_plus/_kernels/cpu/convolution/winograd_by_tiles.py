"""Winograd's algorithm where the tiles are many and the filters are few.

A task takes a block of tiles into the basis, multiplies and takes it out again, all within the
second-level cache. Only the filters are transformed beforehand.
"""

from __future__ import annotations

from ...._core import Array, Shape
from ...reference.summation import sum_axes
from ...threads import get_num_threads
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
from ..launching import new, strides_of, task_count, whole_lines
from ..matrix import multiply
from ..runtime.kernel import kernel
from ..tile import ROWS, panel_width, whole_panels, whole_vectors
from . import basis
from .tiling import FREE, Tiling
from .transformed import Transformed, odd_lines

BLOCK_ELEMENTS = 1 << 16  # of transformed tiles
FEWEST_TILES, MOST_TILES = 4 * ROWS, 16 * ROWS  # in a block
WIDEST = 384  # channels or filters, so that the smallest block fits in the scratch memory


@kernel
def _pack_filters(
    task: Int, tasks: Int, weight: Strided, panels: OutFloats, channels: Int, filters: Int,
    channel_step: Int, filter_step: Int, point_step: Int, flip: Int, *, m: int,
) -> None:  # fmt: skip
    start, stop = share(task, tasks, channels)
    target = Transformed(panels + start * panel_width(), channels, panel_width(), point_step)
    steps = channel_step, filter_step
    basis.from_filters(weight + start * channel_step, steps, stop - start, filters, flip, target, m)


@kernel
def _correlate(
    task: Int, x: Floats, panels: Floats, bias: Floats, y: OutFloats, spoilt: OutBytes,
    count: Int, block: Int, pitch: Int, point_step: Int, panel_step: Int, channels: Int,
    height: Int, breadth: Int, filters: Int, y_height: Int, y_breadth: Int, grid_y: Int,
    grid_x: Int, top: Int, left: Int, *, m: int,
) -> None:  # fmt: skip
    source = Tiling(x, channels, height, breadth, grid_y, grid_x, top, left)
    target = Tiling(y, filters, y_height, y_breadth, grid_y, grid_x)
    # Each point's product overwrites the inputs of the point before it.
    outputs = Transformed(scratch() + FREE, block, pitch, point_step)
    inputs = outputs._replace(start=outputs.start + point_step)
    first = task * block
    rows = minimum(block, count - first)
    basis.from_images(source, first, (rows,), inputs, ("input", m))
    for point in loop((m + 2) ** 2):
        factors = inputs.matrix(point), panels + point * panel_step
        multiply(outputs.matrix(point), *factors, rows, whole_vectors(filters), channels)
    basis.to_images(outputs, rows, target, first, filters, bias, spoilt, m)


@kernel
def _sum_products(
    task: Int, tasks: Int, x: Floats, grad: Floats, totals: OutFloats, count: Int, block: Int,
    x_step: Int, grad_step: Int, total_step: Int, channels: Int, height: Int, breadth: Int,
    filters: Int, y_height: Int, y_breadth: Int, grid_y: Int, grid_x: Int, top: Int, left: Int, *,
    m: int,
) -> None:  # fmt: skip
    """Each task totals the filters' gradient, in the basis, over its share of the tiles."""
    points, columns = (m + 2) ** 2, whole_vectors(channels)
    images = Tiling(x, channels, height, breadth, grid_y, grid_x, top, left)
    grads = Tiling(grad, filters, y_height, y_breadth, grid_y, grid_x)
    inputs = Transformed(scratch() + FREE, block, panel_width(), x_step)
    outputs = Transformed(inputs.start + points * x_step, block, whole_vectors(filters), grad_step)
    sums = Transformed(totals + task * points * total_step, filters, columns, total_step)
    for at in loop(0, points * total_step, width()):
        sums.start.store(at, 0.0)
    start, stop = share(task, tasks, count)
    for first in loop(start, stop, block):
        rows = minimum(block, stop - first)
        basis.from_images(images, first, (rows,), inputs, ("input", m))
        basis.from_images(grads, first, (rows,), outputs, ("output", m))
        for point in loop(points):
            factors = outputs.matrix(point).transposed(), inputs.matrix(point).start
            multiply(sums.matrix(point), *factors, filters, columns, rows, True, block)


@kernel
def _to_filters(
    task: Int, tasks: Int, totals: Floats, weight: OutFloats, spoilt: OutBytes, filters: Int,
    channels: Int, point_step: Int, *, m: int,
) -> None:  # fmt: skip
    (start, stop), row_step = share(task, tasks, filters), channels * basis.TAPS
    pitch = whole_vectors(channels)
    sums = Transformed(totals + start * pitch, filters, pitch, point_step)
    basis.to_filters(sums, stop - start, channels, weight + start * row_step, row_step, spoilt, m)


def _block(count: int, row_elements: int, fewest: int) -> int:
    most = min(max(BLOCK_ELEMENTS // row_elements, fewest), MOST_TILES) // ROWS * ROWS
    blocks = -(-count // most)
    blocks += -blocks % get_num_threads()
    return -(-count // (blocks * ROWS)) * ROWS


def correlate(
    x: Array, weight: Array, bias: Array | None, y: Array, spoilt: Array, grid: Shape,
    padding: Shape, m: int, flip: bool,
) -> None:  # fmt: skip
    """Fills ``y`` from channels-last images and a (channels, filters, 3, 3) weight."""
    (channels, filters), points = weight.shape[:2], (m + 2) ** 2
    panels = new(points, odd_lines(channels * whole_panels(filters)))
    tasks, sizes = task_count(panels.size, channels), (channels, filters, *strides_of(weight)[:2])
    _pack_filters(tasks, tasks, weight, panels, *sizes, panels.shape[1], flip, m=m)
    count, pitch = len(x) * grid[0] * grid[1], whole_lines(max(channels, filters))
    block = _block(count, points * pitch, FEWEST_TILES)
    tasks = -(-count // block)
    _correlate(
        tasks, x, panels, bias, y, spoilt, count, block, pitch, odd_lines(block * pitch),
        panels.shape[1], channels, *x.shape[1:3], filters, *y.shape[1:3], *grid, *padding, m=m,
    )  # fmt: skip


def filter_gradient(
    x: Array, grad: Array, result: Array, spoilt: Array, grid: Shape, padding: Shape, m: int
) -> None:
    """Fills the (filters, channels, 3, 3) ``result`` from channels-last images."""
    (filters, channels), points = result.shape[:2], (m + 2) ** 2
    count, widths = len(x) * grid[0] * grid[1], (whole_panels(channels), whole_vectors(filters))
    block = _block(count, points * sum(widths), 5 * ROWS)
    tasks = min(get_num_threads(), -(-count // block))
    totals = new(tasks, points, odd_lines(filters * whole_vectors(channels)))
    _sum_products(
        tasks, tasks, x, grad, totals, count, block, *[odd_lines(block * n) for n in widths],
        totals.shape[2], channels, *x.shape[1:3], filters, *grad.shape[1:3], *grid, *padding, m=m,
    )  # fmt: skip
    total = sum_axes(totals, (0,), False)
    tasks = task_count(total.size, filters)
    _to_filters(tasks, tasks, total, result, spoilt, filters, channels, total.shape[1], m=m)
