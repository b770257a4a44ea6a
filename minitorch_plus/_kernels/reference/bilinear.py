"""Reads (N, C, H, W) images between their pixels, at (N, points) positions. Beyond them is zero."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..._core import Array, namespace
from ..allocation import zeros
from ..dispatch import tunable
from .scatter import add_at


def _neighbours(positions: Array, length: int, nearest: bool) -> Iterator[tuple[Array, Array, int]]:
    """Along one axis with a border: each neighbour's index, its weight, and the weight's slope."""
    xp = namespace(positions)
    left = xp.rint(positions) if nearest else xp.floor(positions)
    past = positions - left
    both = (left, 1 - past, -1), (left + 1, past, 1)
    for place, weight, slope in [(left, xp.ones_like(left), 0)] if nearest else both:
        yield xp.where((place >= 0) & (place < length), place + 1, 0).astype("int64"), weight, slope


def _corners(
    x: Array, ys: Array, xs: Array, nearest: bool
) -> Iterator[tuple[tuple[Any, ...], Any, Any, Any]]:
    """Each corner's key into ``_bordered(x)``, its weight, and that one's slopes along y and x."""
    images = namespace(x).arange(len(x))[:, None]
    for row, of_row, down in _neighbours(ys, x.shape[2], nearest):
        for column, of_column, across in _neighbours(xs, x.shape[3], nearest):
            yield (images, row, column), of_row * of_column, down * of_column, across * of_row


def _bordered(x: Array) -> Array:
    """Channels last, after a row and a column of zeros."""
    images, channels, height, breadth = x.shape
    pixels = zeros((images, height + 1, breadth + 1, channels), x.dtype, namespace(x))
    pixels[:, 1:, 1:] = x.transpose(0, 2, 3, 1)
    return pixels


@tunable
def sample(x: Array, ys: Array, xs: Array, nearest: bool) -> Array:
    """The (N, C, points) values: of four pixels each, or only of the ``nearest``."""
    pixels = _bordered(x)
    corners = _corners(x, ys, xs, nearest)
    total: Any = sum(pixels[key] * weight[..., None] for key, weight, _, _ in corners)
    return total.transpose(0, 2, 1).copy()


@tunable
def sample_backward(
    grad: Array, x: Array, ys: Array, xs: Array, nearest: bool, to_image: bool, to_points: bool
) -> tuple[Array | None, Array | None, Array | None]:
    """The gradients of the images and of the two positions, where they are wanted."""
    pixels, grad, xp = _bordered(x), grad.transpose(0, 2, 1), namespace(x)
    spread, to_ys, to_xs = map(xp.zeros_like, (pixels, ys, xs))
    for key, weight, down, across in _corners(x, ys, xs, nearest):
        if to_image:
            add_at(spread, key, grad * weight[..., None])
        if to_points:
            product = (pixels[key] * grad).sum(-1)
            to_ys += product * down
            to_xs += product * across
    to_x = spread[:, 1:, 1:].transpose(0, 3, 1, 2).copy() if to_image else None
    return (to_x, to_ys, to_xs) if to_points else (to_x, None, None)
