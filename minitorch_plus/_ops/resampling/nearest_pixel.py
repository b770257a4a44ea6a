"""Reads images at the pixels that are nearest to some points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, bind
from ..pointwise.step import Step


class NearestPixel(Step):
    """Its number along an axis, counting from 1; or 0 for a position outside."""

    length: int

    def compute(self, position: Array) -> Array:
        nearest = np.rint(position)
        return np.where((nearest >= 0) & (nearest < self.length), nearest + 1, 0)


def read_nearest(images: Tensor, positions: Sequence[Tensor]) -> Tensor:
    """(N, C, points), given the (N, points) positions along each axis. Outside, it is zero."""
    place: Any = None
    for position, length in zip(positions, images.shape[2:], strict=True):
        pixel = bind(NearestPixel(length), position)
        if place is None:
            place, inside, first = pixel.long(), pixel, 1
        else:
            place, inside, first = pixel.long() + place * length, inside * pixel, first * length + 1
    place = (place - first).clamp(min=0)[:, None].expand(-1, images.shape[1], -1)
    inside = inside[:, None]  # as the zeros, it gives the positions their gradient of zero
    return images.flatten(2).gather(2, place).where(inside > 0, inside)
