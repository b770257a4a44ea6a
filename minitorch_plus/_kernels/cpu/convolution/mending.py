"""Computes again, window by window, the outputs that Winograd's algorithm left not finite.

It follows every such pass, and nearly always finds nothing to do. So no one need wait to ask.
"""

from __future__ import annotations

import math

from ...._core import Array, Shape
from ..language import (
    Bytes,
    Floats,
    Int,
    OutFloats,
    Pointer,
    Strided,
    Value,
    Variable,
    lane_sum,
    lanes,
    loop,
    scratch,
    select,
    share,
    splat,
    when,
)
from ..launching import strides_of, task_count
from ..runtime.kernel import kernel
from .basis import TAPS


@kernel
def _mend(
    task: Int, tasks: Int, spoilt: Bytes, x: Floats, weight: Strided, bias: Floats, y: OutFloats,
    pixels: Int, channels: Int, filters: Int, channel_step: Int, filter_step: Int, flip: Int,
    height: Int, breadth: Int, y_height: Int, y_breadth: Int, top: Int, left: Int,
) -> None:  # fmt: skip
    zeros, taps = scratch(), scratch() + channels

    def pack(one_filter: Pointer) -> None:
        for tap in loop(TAPS):
            source = one_filter + select(flip.differs(0), TAPS - 1 - tap, tap)
            for c in loop(channels):
                taps[tap * channels + c] = source[c * channel_step]

    def window(pixel: Value) -> Value:
        image, row = pixel // y_breadth // y_height, pixel // y_breadth % y_height
        total = Variable(splat(0.0))
        for tap in loop(TAPS):
            i, j = row + tap // 3 - top, pixel % y_breadth + tap % 3 - left
            is_outside = (i < 0) | (i >= height) | (j < 0) | (j >= breadth)
            source = (x + ((image * height + i) * breadth + j) * channels).unless(is_outside, zeros)
            for c, mask in lanes(channels):
                total.value += source.load(c, mask) * taps.load(tap * channels + c, mask)
        return lane_sum(total.value)

    with when(spoilt[0].differs(0)):
        zeros.clear(channels)
        for f in loop(filters):
            is_packed = Variable(False)
            for pixel in loop(*share(task, tasks, pixels)):
                with when(~(abs(y[at := pixel * filters + f]) < math.inf)):
                    with when(~is_packed.value):
                        pack(weight + f * filter_step)
                        is_packed.value = True
                    y[at] = window(pixel)
                    with when(bias.exists):
                        y[at] += bias[f]


def mend(
    x: Array, weight: Array, bias: Array | None, y: Array, spoilt: Array, padding: Shape, flip: bool
) -> None:
    """For the arguments of ``correlate``. It does nothing unless ``spoilt`` is set."""
    pixels = math.prod(y.shape[:3])
    tasks = task_count(y.size, pixels)
    _mend(
        tasks, tasks, spoilt, x, weight, bias, y, pixels, *weight.shape[:2],
        *strides_of(weight)[:2], flip, *x.shape[1:3], *y.shape[1:3], *padding,
    )  # fmt: skip
