"""Filters the middle axis of bytes ``(outer, length, inner)``, a vector of outputs at a time.

Down an image, ``inner`` is a whole row, and the lanes lie along it. Across an image it is one
pixel, so the lanes are ``width()`` rows, which are first interleaved in scratch memory.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from .language import (
    Bytes,
    Int,
    Ints,
    OutBytes,
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    share,
    splat,
    width,
)
from .language.trace import I8, I32
from .launching import packed, task_count
from .runtime import host
from .runtime.kernel import kernel


def _blend(
    x: Pointer, step: Value, weights: Pointer, taps: Value, bits: Value, mask: Value | None = None
) -> Value:
    total = Variable(splat(constant(1 << 30, I32) >> (31 - bits)))  # a half, to round by
    for tap in loop(taps):
        total.value += x.load(tap * step, mask).to(I32) * weights[tap]
    return minimum(maximum(total.value, 0) >> bits, 255)


@kernel
def _down(
    task: Int,
    tasks: Int,
    x: Bytes,
    y: OutBytes,
    starts: Ints,
    table: Ints,
    outer: Int,
    length: Int,
    inner: Int,
    count: Int,
    taps: Int,
    bits: Int,
) -> None:
    for row in loop(*share(task, tasks, outer * count)):
        output = row % count
        source = x + (row // count * length + starts[output]) * inner
        for at, mask in lanes(inner):
            blended = _blend(source + at, inner, table + output * taps, taps, bits, mask)
            y.store(row * inner + at, blended, mask)


@kernel
def _across(
    task: Int,
    tasks: Int,
    x: Bytes,
    y: OutBytes,
    starts: Ints,
    table: Ints,
    outer: Int,
    length: Int,
    inner: Int,
    count: Int,
    taps: Int,
    bits: Int,
) -> None:
    strip, (first, end) = scratch(I8), share(task, tasks, outer)
    for row in loop(first, end, width()):
        rows = minimum(end - row, width())
        for at in loop(length * inner):
            strip.store(at * width(), x.gather(row * length * inner + at, length * inner, rows))
        for output in loop(count):
            for channel in loop(inner):
                source = strip + (starts[output] * inner + channel) * width()
                blended = _blend(source, inner * width(), table + output * taps, taps, bits)
                at = (row * count + output) * inner + channel
                y.scatter(at, count * inner, blended.to(I8), rows)


def blend_bytes(x: Array, starts: Array, table: Array, bits: int) -> Any:
    if not x.size:
        return NotImplemented
    (outer, length, inner), (count, taps) = x.shape, table.shape
    across = inner < width() and length * inner * width() <= host.SCRATCH_BYTES
    y = empty((outer, count, inner), np.dtype(np.uint8))
    tasks = task_count(y.size * taps // 4, -(-outer // width()) if across else outer * count)
    launch = _across if across else _down
    launch(tasks, tasks, packed(x), y, starts, table, *x.shape, count, taps, bits)
    return y
