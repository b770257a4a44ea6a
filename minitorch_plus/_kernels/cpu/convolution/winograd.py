"""Winograd's algorithm with its transforms and products fused, so that they share the cache.

Either the tiles or the filters are transformed beforehand: whichever take less memory.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ...._core import Array, Shape
from ...allocation import zeros
from ...reference.convolution.winograd import tile_grid
from ...reference.convolution.workspace import Workspace
from ...steps import usually
from ..launching import floats, new
from . import winograd_by_filters, winograd_by_tiles
from .mending import mend
from .tiling import MOST_CHANNELS

MOST_TOTALS = 1 << 14  # pairs of channels, if each thread is to keep totals of them in its cache


def _by_tiles(images: Array, grid: Shape, channels: int, filters: int) -> bool:
    many = len(images) * grid[0] * grid[1] * (channels + filters) >= 4 * channels * filters
    return many and max(channels, filters) <= winograd_by_tiles.WIDEST


def _is_clear(flag: Array) -> bool:
    return not flag[0]


def correlate(
    x: Array, weight: Array, bias: Array | None, size: Shape, padding: Shape, m: int, flip: bool,
    workspace: Workspace,
) -> Any:  # fmt: skip
    if not floats(x, weight, bias) or max(weight.shape) > MOST_CHANNELS:
        return NotImplemented
    y, spoilt, grid = new(len(x), *size, weight.shape[1]), zeros((1,), np.uint8), tile_grid(size, m)
    if _by_tiles(x, grid, *weight.shape[:2]):
        winograd_by_tiles.correlate(x, weight, bias, y, spoilt, grid, padding, m, flip)
    else:
        winograd_by_filters.correlate(x, weight, bias, y, spoilt, grid, padding, m, flip, workspace)
    mend(x, weight, bias, y, spoilt, padding, flip)
    return y, True


def filter_gradient(x: Array, grad: Array, padding: Shape, m: int, workspace: Workspace) -> Any:
    shape = grad.shape[3], x.shape[3], 3, 3
    if not floats(x, grad) or max(shape) > MOST_CHANNELS:
        return NotImplemented
    result, spoilt, grid = new(*shape), zeros((1,), np.uint8), tile_grid(grad.shape[1:3], m)
    if _by_tiles(x, grid, *shape[:2]) and shape[0] * shape[1] <= MOST_TOTALS:
        winograd_by_tiles.filter_gradient(x, grad, result, spoilt, grid, padding, m)
    else:
        winograd_by_filters.filter_gradient(x, grad, result, spoilt, grid, padding, m, workspace)
    return result, usually(_is_clear, spoilt)
