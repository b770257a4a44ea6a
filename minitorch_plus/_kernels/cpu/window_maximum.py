"""The winners of windows that a table lists, for a plane in each lane."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from .language import Int, Ints, Numbers, OutInts, Variable, loop, scratch, select, splat, width
from .language.trace import I32, I64
from .launching import packed, reals, task_count
from .runtime import host
from .runtime.kernel import kernel
from .strips import bundles, read_strip, strip_size

SMALL = 1 << 12


@kernel
def _winners(
    task: Int, tasks: Int, x: Numbers, positions: Ints, out: OutInts, planes: Int, size: Int,
    outputs: Int, taps: Int,
) -> None:  # fmt: skip
    strip = scratch(x.number)
    for rows in bundles(task, tasks, planes):
        read_strip(strip, x, rows, size)
        for output in loop(outputs):
            first = positions[output * taps]
            best, winner = Variable(strip.load(first * width())), Variable(splat(first, I32))
            for tap in loop(taps):
                position = positions[output * taps + tap]
                value = strip.load(position * width())
                wins = (value > best.value) | value.is_nan()
                best.value = select(wins, value, best.value)
                winner.value = select(wins, position, winner.value)
            out.scatter(rows[0] * outputs + output, outputs, winner.value.to(I64), planes - rows[0])


def winning_positions(planes: Array, positions: Array) -> Any:
    count, size = planes.shape
    if planes.size < SMALL or not reals(planes) or len(positions) != 1 or not positions.size:
        return NotImplemented
    fits = strip_size(size) * max(planes.itemsize, 4) <= host.SCRATCH_BYTES
    if not fits or not 0 <= positions.min() <= positions.max() < size:
        return NotImplemented
    out = empty((count, positions.shape[1]), np.int64)
    tasks = task_count(planes.size, -(-count // width()))
    _winners(
        tasks, tasks, packed(planes), packed(positions), out, count, size, *positions.shape[1:]
    )
    return out
