"""The ``winograd`` algorithm, for 3x3 kernels at stride 1.

Tiles of the input and the filters are taken to a basis in which an m x m block of outputs costs
(m + 2)² products for each pair of channels, in place of 9m². Each point of the basis is then
one matrix product over the channels. The work goes in chunks that stay in the cache.

The products cancel only up to rounding. So with m = 4, and in the weight's gradient, a result
takes noise from its whole tile, and ``auto`` picks neither. ``winograd_2x2`` says what is safe.

The transforms also turn infinity into NaN, so results that are not finite are computed again
the plain way.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable

import numpy as np

from ...._core import Array, Shape, namespace
from ...allocation import LINE, empty
from ...channels import channels_first, channels_last
from ...dispatch import tunable
from ...offsets import offsets
from ..copying import contiguous
from ..gemm import Tables, gemm
from . import implicit_gemm
from .geometry import Geometry
from .winograd_transforms import (
    filters_to_tiles,
    images_to_tiles,
    tiles_to_filters,
    tiles_to_images,
)
from .workspace import Workspace

CHUNK_ELEMENTS = 1 << 20
FEWEST_TILES = 240  # in a chunk, so that packing the filters is a small part of their product
WIDEST_BAND = 64  # the tuned kernels pad the channels to a multiple of at most this
# Costs of moving one transformed element, in multiply-adds.
IMAGE_COST, FILTER_COST = 10, 8


def why_not(g: Geometry) -> str | None:
    if g.kernel != (3, 3) or g.stride != (1, 1) or g.dilation != (1, 1) or g.groups != 1:
        return (
            "it needs a 3x3 kernel with stride, dilation and groups of 1, but the kernel is "
            f"{g.kernel}, the stride {g.stride}, the dilation {g.dilation} and groups {g.groups}"
        )
    return None


def tile_grid(size: Shape, m: int) -> tuple[int, int]:
    """How many tiles lie down an image, and across it."""
    return -(-size[0] // m), -(-size[1] // m)


def cost(g: Geometry, m: int) -> int:
    """An estimate of one pass, in multiply-adds."""
    tiles, pairs = g.batch * math.prod(tile_grid(g.output, m)), g.channels * g.filters
    return (m + 2) ** 2 * (
        tiles * (pairs + IMAGE_COST * (g.channels + g.filters)) + FILTER_COST * pairs
    )


@functools.lru_cache(maxsize=512)
def tile_side(g: Geometry) -> int:
    """Larger tiles need fewer products, but their filters take more memory."""
    return 4 if cost(g, 4) < cost(g, 2) else 2


def _pitch(channels: int) -> int:
    """An odd number of cache lines, so that the points of a tile don't compete for one set."""
    return (-(-channels // LINE) | 1) * LINE


def _chunks(tiles: int, channels: int, filters: int, m: int) -> tuple[int, int]:
    """How many tiles, and how many filters, go at a time. Only one of the two is ever cut."""
    points = (m + 2) ** 2
    most = max(CHUNK_ELEMENTS // (points * (channels + filters)), FEWEST_TILES)
    if tiles >= 2 * most:
        return -(-tiles // (tiles // most)), filters
    return tiles, min(max(CHUNK_ELEMENTS // (points * channels * 64), 1) * 64, filters)


def workspace_elements(g: Geometry, m: int = 0) -> int:
    m, most = m or tile_side(g), 0
    for size, c, f in ((g.output, g.channels, g.filters), (g.size, g.filters, g.channels)):
        count = g.batch * math.prod(tile_grid(size, m))
        tiles, filters = _chunks(count, c, f, m)
        weights = max(c * _pitch(filters), filters * _pitch(c))
        tuned = (min(count, FEWEST_TILES) + 1) * (c + f + 2 * WIDEST_BAND)
        most = max(most, tiles * (_pitch(c) + _pitch(filters)) + weights, tuned)
    return (m + 2) ** 2 * most


def _multiply(
    a: Array, b: Array, c: Array, shape: Shape, transposed: bool, accumulate: bool
) -> None:
    """``c = a @ b`` at each point, where ``a`` may be ``transposed``; ``shape`` is (m, k, n)."""
    points, (rows, depth, columns) = a.shape[1], shape
    (a_batch, a_step), (b_batch, b_step), (c_batch, c_step) = (
        (offsets((points,), (x.shape[2],)), points * x.shape[2]) for x in (a, b, c)
    )
    row_step, column_step = (1, a_step) if transposed else (a_step, 1)
    tables = Tables(
        a_batch, offsets((rows,), (row_step,)), offsets((depth,), (column_step,)),
        b_batch, offsets((depth,), (b_step,)), 1,
        c_batch, offsets((rows,), (c_step,)), columns, transposed,
    )  # fmt: skip
    gemm(a, b, c, tables, None, accumulate)


@tunable
def correlate(
    x: Array,
    weight: Array,
    bias: Array | None,
    size: Shape,
    padding: Shape,
    m: int,
    flip: bool,
    workspace: Workspace,
) -> tuple[Array, bool]:
    """The (N, *size, filters) result for a (channels, filters, 3, 3) weight; and if it is sound.

    The images are channels-last. They, the bias and each 3x3 filter are row-major. A twin may
    mend the result itself.
    """
    grid, (channels, filters) = tile_grid(size, m), weight.shape[:2]
    count, points = len(x) * math.prod(grid), (m + 2) ** 2
    step, band = _chunks(count, channels, filters, m)
    inputs = workspace.take((step, points, _pitch(channels)), x)
    outputs = workspace.take((step, points, _pitch(band)), x)
    weights = workspace.take((channels, points, _pitch(band)), x)
    y = empty((len(x), *size, filters), x.dtype, namespace(x))
    for first in range(0, count, step):
        rows = min(step, count - first)
        images_to_tiles(x, inputs[:rows], first, grid, padding, ("input", m))
        for start in range(0, filters, band):
            some = slice(start, start + band)
            if not first:
                filters_to_tiles(weight[:, some], weights, m, flip)
            _multiply(
                inputs, weights, outputs, (rows, channels, min(band, filters - start)), False, False
            )
            shift = None if bias is None else bias[some]
            tiles_to_images(outputs[:rows], y[..., some], first, grid, shift, m)
    return y, bool(np.isfinite(y).all())


@tunable
def filter_gradient(
    x: Array, grad: Array, padding: Shape, m: int, workspace: Workspace
) -> tuple[Array, bool]:
    """The weight's gradient, from row-major (N, H, W, C) images; and whether it is finite."""
    channels, filters, grid = x.shape[3], grad.shape[3], tile_grid(grad.shape[1:3], m)
    count, points = len(x) * math.prod(grid), (m + 2) ** 2
    step, band = _chunks(count, channels, filters, m)
    inputs = workspace.take((step, points, _pitch(channels)), x)
    outputs = workspace.take((step, points, _pitch(band)), x)
    weights = workspace.take((band, points, _pitch(channels)), x)
    result = empty((filters, channels, 3, 3), x.dtype, namespace(x))
    for first in range(0, count, step):
        rows = min(step, count - first)
        images_to_tiles(x, inputs[:rows], first, grid, padding, ("input", m))
        for start in range(0, filters, band):
            some, size = slice(start, start + band), min(band, filters - start)
            images_to_tiles(grad[..., some], outputs[:rows], first, grid, (0, 0), ("output", m))
            _multiply(outputs, inputs, weights, (size, rows, channels), True, first > 0)
            if first + rows == count:
                tiles_to_filters(weights[:size], result[some], m)
    return result, bool(np.isfinite(result).all())


def _mend(result: Array, plain: Callable[[Array], Array]) -> None:
    """Replaces only what is not finite, so that a NaN can't even change how others are rounded.

    ``plain`` computes some of the result's channels.
    """
    spoilt = ~np.isfinite(result)
    some = namespace(result).flatnonzero(spoilt.any((0, 2, 3)))
    if len(some):
        result[:, some] = namespace(result).where(spoilt[:, some], plain(some), result[:, some])


def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace, m: int = 0
) -> Array:
    factors = channels_last(x), contiguous(weight).swapaxes(0, 1)
    shift = None if bias is None else contiguous(bias)
    y, finite = correlate(*factors, shift, g.output, g.padding, m or tile_side(g), False, workspace)

    def plain(some: Array) -> Array:
        operands = x, weight[some], None if bias is None else bias[some]
        return implicit_gemm.forward(*operands, g._replace(filters=len(some)), Workspace())

    if not finite:
        _mend(channels_first(y), plain)
    return channels_first(y)


def backward_data(
    grad: Array, weight: Array, g: Geometry, workspace: Workspace, m: int = 0
) -> Array:
    factors, padding = (channels_last(grad), contiguous(weight)), tuple(2 - p for p in g.padding)
    x, finite = correlate(*factors, None, g.size, padding, m or tile_side(g), True, workspace)

    def plain(some: Array) -> Array:
        fewer = g._replace(channels=len(some))
        return implicit_gemm.backward_data(grad, weight[:, some], fewer, Workspace())

    if not finite:
        _mend(channels_first(x), plain)
    return channels_first(x)


def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Array:
    images = channels_last(x), channels_last(grad)
    result, finite = filter_gradient(*images, g.padding, tile_side(g), workspace)
    return result if finite else implicit_gemm.backward_filter(x, grad, g, Workspace())
