"""Weighted sums of the pixels at whole-numbered positions. Beyond the edges, pixels are zero."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from ..._core import Shape
from ..._dispatch import Tensor, bind
from ..creation.ranges import arange
from ..embedding.sum_picked_rows import SumPickedRows
from ..padding.constant_pad import constant_pad_nd
from ..shaping.stack import stack

# Along one axis, the (N, points) positions that are read, each with its weights.
Taps: TypeAlias = Sequence[tuple[Tensor, Tensor]]


def linear_taps(position: Tensor) -> Taps:
    """The two neighbours of each position."""
    left = position.detach().floor()
    past = position - left
    return [(left, 1 - past), (left + 1, past)]


def _entries(shape: Shape, axes: Sequence[Taps]) -> tuple[Tensor, Tensor, Tensor]:
    """For each tap of each point: its pixel in the images with a border, its point, its weight."""
    first = axes[0][0][0]
    rows = arange(shape[0], device=first.device).view(1, shape[0], 1)
    shares: Any = None
    for taps, length in zip(axes, shape[2:], strict=True):
        positions, weights = (stack(part) for part in zip(*taps, strict=True))
        indices = positions.nan_to_num(-1).clamp(-1, length).long()
        rows = ((rows * (length + 2) + 1)[:, None] + indices).flatten(0, 1)
        shares = weights if shares is None else (shares[:, None] * weights).flatten(0, 1)
    points = arange(first.numel(), device=first.device).repeat(len(rows))
    return rows.flatten(), points, shares.flatten()


def read_taps(images: Tensor, axes: Sequence[Taps]) -> Tensor:
    """From ``(N, C, *)`` to ``(N, C, points)``."""
    pixels = constant_pad_nd(images.movedim(1, -1), [0, 0] + [1, 1] * len(axes)).flatten(0, -2)
    points = axes[0][0][0].shape
    total = bind(SumPickedRows(math.prod(points)), pixels, *_entries(images.shape, axes))
    return total.view(*points, images.shape[1]).mT.contiguous()


def spread_taps(values: Tensor, shape: Shape, axes: Sequence[Taps]) -> Tensor:
    """The transpose, for images of this shape."""
    (rows, points, shares), bordered = (
        _entries(shape, axes),
        (shape[0], *[n + 2 for n in shape[2:]]),
    )
    total = bind(SumPickedRows(math.prod(bordered)), values.mT.flatten(0, 1), points, rows, shares)
    return constant_pad_nd(total.view(*bordered, shape[1]).movedim(-1, 1), [-1, -1] * len(axes))
