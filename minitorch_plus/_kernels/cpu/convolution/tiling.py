"""A batch of images as numbered square tiles."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..language import Pointer, Value, loop, scratch, select
from ..language.trace import F32, I64
from ..language.value import Operand

MOST_CHANNELS = 1 << 14
# The scratch memory starts with the addresses of a tile's pixels. Then come a pixel of zeros and
# a spare one, which are read and written in place of those outside the image.
ZEROS = 128
SPARE = ZEROS + MOST_CHANNELS + 16
FREE = SPARE + MOST_CHANNELS + 16
_OUTSIDE = -(1 << 60)


class Tiling(NamedTuple):
    """Row-major (N, H, W, C) images, each under a grid that starts above and left of it."""

    start: Pointer
    channels: Value
    height: Value
    breadth: Value
    grid_y: Value
    grid_x: Value
    top: Operand = 0
    left: Operand = 0

    def locate(self, number: Value, m: int, side: int, outside: int) -> Callable[[int], Pointer]:
        """Finds the pixels of one tile. Tiles are ``m`` apart, so larger ones overlap."""
        addresses, pixel_bytes = scratch(I64), self.channels * 4
        line = number // self.grid_x
        image, top = line // self.grid_y, line % self.grid_y * m - self.top
        left = number % self.grid_x * m - self.left
        across = [
            select((x >= 0) & (x < self.breadth), x * pixel_bytes, _OUTSIDE)
            for x in (left + j for j in range(side))
        ]
        for i in loop(side):
            y = top + i
            row = self.start.address + (image * self.height + y) * self.breadth * pixel_bytes
            row = select((y >= 0) & (y < self.height), row, _OUTSIDE)
            for j, offset in enumerate(across):
                found = row + offset
                addresses[i * side + j] = select(found < 0, (scratch() + outside).address, found)
        return lambda index: Pointer.at(addresses[index], F32)
