"""The changes of basis in Winograd's algorithm.

Transformed arrays are (rows, points, pitch): a row is a tile or a filter, a point is one of the
(m + 2)² in the new basis, and the first ``channels`` of ``pitch`` elements are in use.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np

from ...._core import Array, Shape, namespace

# A transform's role, and the side m of an output tile.
Transform: TypeAlias = tuple[Literal["input", "output", "filter"], int]
POINTS = {2: (0, 1, -1), 4: (0, 1, -1, 2, -0.5)}  # and infinity; these keep the rounding small
# Of the magnitudes in a filter. If its taps have one sign, rounding must not undo that of a result.
WIDEST_SPREAD, WIDEST_ONE_SIDED_SPREAD = 2.0**30, 2.0**16


@functools.cache
def matrix(transform: Transform) -> Array:
    """The (m + 2)-row matrix that leads into the new basis; its transpose leads out.

    This is Toom and Cook's multiplication of polynomials by their values at a few points.
    """
    role, m = transform
    points = np.array(POINTS[m], float)
    others = [np.delete(points, i) for i in range(len(points))]
    if role == "input":
        return np.array([[*np.poly(rest)[::-1], 0] for rest in others] + [np.poly(points)[::-1]])
    count = m if role == "output" else 3
    values = np.vander(points, count, increasing=True)
    if role == "filter":
        values /= np.prod(points[:, None] - others, axis=1, keepdims=True)
    return np.vstack([values, np.eye(count)[-1]])


def _both_sides(by: Array, squares: Array) -> Array:
    """``by @ square @ by.T`` for (rows, side, side, channels)."""
    xp = namespace(squares)
    by = xp.asarray(by, squares.dtype)
    return xp.einsum("jb,tibc->tijc", by, xp.einsum("ia,tabc->tibc", by, squares))


def _pixels(
    images: Array,
    first: int,
    count: int,
    grid: tuple[int, int],
    m: int,
    side: int,
    padding: Shape,
) -> tuple[tuple[Array, ...], Array]:
    """The index of each pixel of some tiles, and whether it is inside the image."""
    xp = namespace(images)
    n, y, x = xp.unravel_index(xp.arange(first, first + count), (len(images), *grid))
    y = (y * m - padding[0])[:, None, None] + xp.arange(side)[:, None]
    x = (x * m - padding[1])[:, None, None] + xp.arange(side)
    inside = (y >= 0) & (y < images.shape[1]) & (x >= 0) & (x < images.shape[2])
    return tuple(index[inside] for index in xp.broadcast_arrays(n[:, None, None], y, x)), inside


def images_to_tiles(
    images: Array,
    tiles: Array,
    first: int,
    grid: tuple[int, int],
    padding: Shape,
    transform: Transform,
) -> None:
    """Transforms tiles of (N, H, W, C) images, from number ``first``. Each image has a ``grid``."""
    by, channels = matrix(transform), images.shape[-1]
    index, inside = _pixels(images, first, len(tiles), grid, transform[1], by.shape[1], padding)
    squares = namespace(images).zeros((*inside.shape, channels), images.dtype)
    squares[inside] = images[index]
    tiles[..., :channels] = _both_sides(by, squares).reshape(len(tiles), -1, channels)


def tiles_to_images(
    tiles: Array, images: Array, first: int, grid: tuple[int, int], bias: Array | None, m: int
) -> None:
    """Writes output tiles to their places."""
    squares = tiles[..., : images.shape[-1]].reshape(len(tiles), m + 2, m + 2, -1)
    squares = _both_sides(matrix(("output", m)).T, squares)
    index, inside = _pixels(images, first, len(tiles), grid, m, m, (0, 0))
    images[index] = squares[inside] if bias is None else squares[inside] + bias


def is_lopsided(low: Any, high: Any, smallest: Any, select: Callable[..., Any]) -> Any:
    """Whether a filter has a tap that would drown in the rounding of the others, such as a zero.

    It takes the least and the greatest tap, and the least magnitude, as arrays or kernel values.
    """
    bound = smallest * select((low < 0.0) & (high > 0.0), WIDEST_SPREAD, WIDEST_ONE_SIDED_SPREAD)
    return (high > bound) | (-low > bound)


def filters_to_tiles(weight: Array, tiles: Array, m: int, flip: bool) -> None:
    """Transforms a (rows, channels, 3, 3) weight, turned by half a circle if ``flip``.

    For 2x2 tiles a lopsided filter becomes NaN, so that its outputs are computed again.
    """
    if m == 2 and weight.dtype.kind == "f":
        where, taps = namespace(weight).where, (2, 3)
        extremes = weight.min(taps), weight.max(taps), abs(weight).min(taps)
        weight = where(is_lopsided(*extremes, where)[..., None, None], np.nan, weight)
    squares = (weight[..., ::-1, ::-1] if flip else weight).transpose(0, 2, 3, 1)
    channels = weight.shape[1]
    tiles[..., :channels] = _both_sides(matrix(("filter", m)), squares).reshape(
        len(tiles), -1, channels
    )


def tiles_to_filters(tiles: Array, weight: Array, m: int) -> None:
    """The transpose of ``filters_to_tiles``."""
    squares = tiles[..., : weight.shape[1]].reshape(len(tiles), m + 2, m + 2, -1)
    weight[...] = _both_sides(matrix(("filter", m)).T, squares).transpose(0, 3, 1, 2)
