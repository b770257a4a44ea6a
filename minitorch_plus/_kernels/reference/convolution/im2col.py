"""The ``gemm`` algorithm: copies each window into a row of a matrix, and multiplies once.

The matrix is ``taps`` times the size of the input, so it is built for a few images at a time.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ...._core import Array, namespace
from ...allocation import empty
from ...channels import channels_first, channels_last
from ...dispatch import tunable
from ...widening import tunable_in_halves
from ..matmul import matmul
from .geometry import Geometry
from .grouping import by_group, cropped, joined, weight_by_tap, weight_from_taps
from .workspace import Workspace

MATRIX_ELEMENTS = 1 << 22


def why_not(g: Geometry) -> str | None:
    return None


def _row_elements(g: Geometry) -> int:
    return math.prod(g.output) * g.taps * g.channels


def _images_at_a_time(g: Geometry) -> int:
    return min(max(MATRIX_ELEMENTS // _row_elements(g), 1), g.batch)


def workspace_elements(g: Geometry) -> int:
    return g.padded_elements + _images_at_a_time(g) * _row_elements(g)


def copy_windows(padded: Array, rows: Array, g: Geometry) -> None:
    """im2col: from (N, *size, groups, C) to (N, *output, groups, taps, C), both row-major."""
    for tap, window in enumerate(g.windows()):
        rows[..., tap, :] = padded[(slice(None), *window)]


@tunable
def add_windows(padded: Array, rows: Array, g: Geometry) -> None:
    """col2im: the transpose of ``copy_windows``, which adds to ``padded``."""
    for tap, window in enumerate(g.windows()):
        padded[(slice(None), *window)] += rows[..., tap, :]


def _matrices(x: Array, g: Geometry, workspace: Workspace) -> Iterator[tuple[slice, Array]]:
    """Some of the images, and their windows as (groups, pixels, taps x channels of a group)."""
    padded, step = workspace.padded(x, g.padding, g.padded_size), _images_at_a_time(g)
    padded = padded.reshape(*padded.shape[:-1], g.groups, -1)
    rows = workspace.take((step, *g.output, g.groups, g.taps, padded.shape[-1]), x)
    for start in range(0, g.batch, step):
        images = slice(start, start + step)
        part = rows[: g.batch - start]
        copy_windows(padded[images], part, g)
        yield images, by_group(part.reshape(-1, g.taps * g.channels), g.groups)


def _weight_matrix(weight: Array, g: Geometry) -> Array:
    return weight_by_tap(weight, g).reshape(g.groups, -1, g.filters // g.groups)


@tunable_in_halves
def forward(
    x: Array, weight: Array, bias: Array | None, g: Geometry, workspace: Workspace
) -> Array:
    y, matrix = (
        empty((g.batch, *g.output, g.filters), x.dtype, namespace(x)),
        _weight_matrix(weight, g),
    )
    for images, rows in _matrices(x, g, workspace):
        y[images] = joined(matmul(rows, matrix, None), g.output)
    if bias is not None:
        y += bias
    return channels_first(y)


@tunable_in_halves
def backward_data(grad: Array, weight: Array, g: Geometry, workspace: Workspace) -> Array:
    padded = workspace.zeros((g.batch, *g.padded_size, g.channels), grad)
    grouped = padded.reshape(*padded.shape[:-1], g.groups, -1)
    pixels, step = channels_last(grad), _images_at_a_time(g)
    matrix = _weight_matrix(weight, g).swapaxes(1, 2)
    for start in range(0, g.batch, step):
        images = slice(start, start + step)
        rows = matmul(by_group(pixels[images], g.groups), matrix, None).swapaxes(0, 1)
        rows = rows.reshape(-1, *g.output, g.groups, g.taps, grouped.shape[-1])
        add_windows(grouped[images], rows, g)
    return cropped(padded, g)


@tunable_in_halves
def backward_filter(x: Array, grad: Array, g: Geometry, workspace: Workspace) -> Array:
    pixels = channels_last(grad)
    parts = (
        matmul(rows.swapaxes(1, 2), by_group(pixels[images], g.groups), None)
        for images, rows in _matrices(x, g, workspace)
    )
    return weight_from_taps(sum(parts), g)  # type: ignore[arg-type]  # there is always a part
