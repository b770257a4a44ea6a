"""A linear layer in 8-bit integers. The reference describes the sums and the panels.

Each task finds the input's range, quantises a band of rows into its scratch memory, and takes it
through a share of the panels. A large input is first boiled down to a few extremes.

A tile keeps the sums of a few rows by a few panels in the registers. Each step multiplies four
bytes of a row, which are repeated in every lane, by four bytes of each output. A lone row goes at
the speed of memory, which is quickest in several long streams: so the task's panels are cut into
runs, and a tile takes one from each.

With ``q``, ``w``, ``z`` and ``v`` as there, the zero points are taken out afterwards:
``sum((q - z) * (w - v)) = sum(q * w) - z * sum(w) - v * sum(q - z)``.
"""

from __future__ import annotations

import functools
import math
from typing import Annotated, Any, TypeAlias

from ..._core import Array, Shape
from ..reference.integer_linear import PANEL, QUAD, SMALLEST_SCALE, STEPS
from ..threads import get_num_threads
from .language import (
    Floats,
    Int,
    OutFloats,
    Pointer,
    Value,
    Variable,
    either,
    first_lanes,
    lane_max,
    lane_sum,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    share,
    splat,
    width,
)
from .language.byte_products import add_byte_products, level_offset
from .language.parameters import CONTIGUOUS, Parameter
from .language.trace import F32, F64, I8, I32, I64
from .language.value import Operand
from .launching import ELEMENTS_PER_TASK, TASKS_PER_THREAD, new, packed, task_count
from .runtime.kernel import kernel

Quads: TypeAlias = Annotated[Pointer, Parameter(I32, "i", 1, CONTIGUOUS)]  # int8, four at a time
Words: TypeAlias = Annotated[Pointer, Parameter(I32, "i", 4, CONTIGUOUS)]

TILE_ROWS, TILE_VECTORS = 4, 2
STREAMS = 4
BAND = 48  # rows
MOST_INPUTS = 1 << 16  # up to here a sum fits in 32 bits, and a band in scratch memory
WORTH_SHARING = 1 << 17  # products
AHEAD = 512  # quads between what is read and what is asked for
ROUNDER = 1.5 * 2**23  # adding it leaves the nearest integer in a float32's last bits


def _reach(x: Pointer, start: Operand, stop: Value) -> tuple[Value, Value]:
    """How far below and above zero some elements go. The second is NaN if one is not finite."""
    below, above, fault = (Variable(splat(0.0)) for _ in range(3))
    for at, mask in lanes(start, stop):
        vector = x.load(at, mask)
        below.value, above.value = maximum(below.value, -vector), maximum(above.value, vector)
        fault.value += vector - vector
    return lane_max(below.value), lane_max(above.value + fault.value)


@kernel
def _extremes(task: Int, tasks: Int, x: Floats, size: Int, found: OutFloats) -> None:
    below, above = _reach(x, *share(task, tasks, size))
    found[2 * task], found[2 * task + 1] = -below, above


def _input_quantizer(below: Value, above: Value) -> tuple[Value, Value]:
    """The reference's ``input_quantizer``."""
    scale = (above.to(F64) + below.to(F64)) / STEPS
    scale = select(scale <= 2.0**-128, 0.1, scale)
    below = select(scale < SMALLEST_SCALE, below * (SMALLEST_SCALE / scale.to(F32)), below)
    scale = maximum(scale, SMALLEST_SCALE)
    zero = (below.to(F64) / scale + ROUNDER * 2**29).bits_as(I64) & 0xFF
    return scale.to(F32), minimum(zero, STEPS)


def _quantize_row(x: Pointer, levels: Pointer, count: Value, scale: Value, zero: Value) -> Value:
    """Stores the levels of a row, and gives their sum, less the zero point of each."""
    total, inverse = Variable(splat(0, I32)), 1.0 / scale
    for at, mask in lanes(count):
        steps = minimum(maximum(0.0, x.load(at, mask) * inverse + zero), STEPS + 1.0)
        level = (steps + ROUNDER).bits_as(I32) & 0xFF
        levels.store(at, level - level_offset(width()))
        total.value += level - zero
    return lane_sum(total.value)


def _tile(rows: list[Pointer], columns: list[Pointer], quads: Value) -> list[list[Value]]:
    """``sum(q * w)`` for each row, by each vector of outputs."""
    sums = [[Variable(splat(0, I32)) for _ in columns] for _ in rows]
    for quad in loop(quads):
        weights = [column.load(quad * PANEL) for column in columns]
        if len(rows) > 1:
            for panel in columns[:: PANEL // width()]:
                panel.prefetch(quad * PANEL + AHEAD)
        for row, totals in zip(rows, sums, strict=True):
            levels = splat(row[quad])
            for total, vector in zip(totals, weights, strict=True):
                total.value = add_byte_products(total.value, levels, vector)
    return [[total.value for total in totals] for totals in sums]


@kernel
def _multiply(
    task: Int, x: Floats, panels: Quads, offsets: Words, scales: Floats, bias: Floats, y: OutFloats,
    extremes: Floats, extreme_count: Int, m: Int, n: Int, k: Int, bands: Int, pieces: Int,
) -> None:  # fmt: skip
    scale, zero = _input_quantizer(*_reach(extremes, 0, extreme_count))
    top, bottom = share(task // pieces, bands, m)
    height, quads = bottom - top, (k + QUAD - 1) // QUAD
    row_sums, levels, step = scratch(I32), scratch(I32) + BAND, quads + width()
    for i in loop(height):
        row_sums[i] = _quantize_row(x + (top + i) * k, (levels + i * step).of(I8), k, scale, zero)

    def finish(total: Value, i: Value, j: Value) -> None:
        mask = first_lanes(n - j)
        total -= offsets.load(n + j, mask) * (zero - level_offset(width()))
        total -= offsets.load(j, mask) * row_sums[i]
        result = total.to(F32) * (scales.load(j, mask) * scale) + bias.load_or_zero(j, mask)
        y.store((top + i) * n + j, result, mask)

    start, stop = share(task % pieces, pieces, (n + PANEL - 1) // PANEL)
    for alone in either(height.equals(1)):
        tall, runs = (1, STREAMS) if alone else (TILE_ROWS, -(-TILE_VECTORS * width() // PANEL))
        length = (stop - start + runs - 1) // runs
        for lead in loop(start, start + length):
            # Where a tile hangs over the end, it does the last panel or row again.
            chosen = [minimum(lead + run * length, stop - 1) for run in range(runs)]
            places = [(panel, lane) for panel in chosen for lane in range(0, PANEL, width())]
            columns = [panels + (panel * quads * PANEL + lane) for panel, lane in places]
            for first in loop(0, height, tall):
                numbers = [minimum(first + r, height - 1) for r in range(tall)]
                sums = _tile([levels + i * step for i in numbers], columns, quads)
                for i, totals in zip(numbers, sums, strict=True):
                    for (panel, lane), total in zip(places, totals, strict=True):
                        finish(total, i, panel * PANEL + lane)


@functools.lru_cache(maxsize=1024)
def _plan(x: Shape, panels: Shape, offsets: Shape, n: int, threads: int) -> tuple[int, ...] | None:
    """The last arguments of ``_multiply``, if the shapes suit it."""
    m, k, count = math.prod(x[:-1]), x[-1], -(-n // PANEL)
    if (panels, offsets) != ((count, -(-k // QUAD), PANEL, QUAD), (2, n)) or k > MOST_INPUTS:
        return None
    bands = -(-m // BAND)
    shared = m * n * k >= WORTH_SHARING and bands < TASKS_PER_THREAD * threads
    return (m, n, k, bands, min(threads, count) if shared else 1) if m * n * k else None


def integer_linear(
    x: Array, panels: Array, offsets: Array, scales: Array, bias: Array | None
) -> Any:
    n = scales.size
    sizes = _plan(x.shape, panels.shape, offsets.shape, n, get_num_threads())
    if sizes is None or (bias is not None and bias.size != n):
        return NotImplemented
    extremes = x = packed(x)
    if x.size > ELEMENTS_PER_TASK:
        tasks = task_count(x.size, x.size)
        _extremes(tasks, tasks, x, x.size, extremes := new(2 * tasks))
    y = new(*x.shape[:-1], n)
    _multiply(
        sizes[-2] * sizes[-1], x, panels, offsets, scales, bias, y, extremes, extremes.size, *sizes
    )
    return y
