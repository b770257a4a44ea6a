"""Running sums, products and extremes along the middle axis of an (outer, length, inner) array.

Sums of floats are carried in float64. If ``inner`` is 1, a few rows go side by side, so that none
waits for its own last sum. Otherwise vectors run along ``inner``, with their totals in the cache.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..rehearsal import rehearsed
from ..threads import get_num_threads
from .language import (
    Int,
    Numbers,
    OutInts,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    loop,
    minimum,
    scratch,
    select,
    share,
    unrolled,
    width,
)
from .language.trace import F32, F64
from .launching import packed, reals, task_count
from .runtime.kernel import kernel

SMALL = 1 << 12
ROWS_AT_A_TIME, WIDEST_BLOCK, NARROWEST_BLOCK = 4, 2048, 64


def _neutral(x: Pointer, product: bool) -> Value:
    return constant(int(product), F64 if x.number in (F32, F64) else x.number)


def _advanced(total: Value, term: Value, kind: Any, product: bool) -> Value:
    return total * term.to(kind) if product else total + term.to(kind)


@kernel
def _along_rows(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, rows: Int, length: Int, first: Int,
    *, step: int, product: bool,
) -> None:  # fmt: skip
    neutral, (start, stop) = _neutral(x, product), share(task, tasks, rows)
    together = ROWS_AT_A_TIME if product or neutral.type == F64 else 1  # integers add at once
    for row in loop(start, stop, together):
        starts = [minimum(row + k, stop - 1) * length + first for k in range(together)]
        totals = [Variable(neutral) for _ in starts]
        for i in unrolled(length, ROWS_AT_A_TIME // together):
            for at, total in zip(starts, totals, strict=True):
                total.value = _advanced(total.value, x[at + i * step], neutral.type, product)
                y[at + i * step] = total.value


@kernel
def _down_columns(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, outer: Int, length: Int, first: Int,
    inner: Int, blocks: Int, *, step: int, product: bool,
) -> None:  # fmt: skip
    neutral = _neutral(x, product)
    totals = scratch(neutral.type)
    for block in loop(*share(task, tasks, outer * blocks)):
        left, right = share(block % blocks, blocks, inner)
        for j in loop(0, right - left, width()):
            totals.store(j, neutral)
        for i in loop(length):
            row = (block // blocks * length + first + i * step) * inner + left
            for j, mask in lanes(right - left):
                total = _advanced(totals.load(j), x.load(row + j, mask), neutral.type, product)
                totals.store(j, total)
                y.store(row + j, total, mask)


@kernel
def _extremes(
    task: Int, tasks: Int, x: Numbers, y: OutNumbers, places: OutInts, lines: Int, length: Int,
    inner: Int, *, largest: bool,
) -> None:  # fmt: skip
    for line in loop(*share(task, tasks, lines)):
        first = line // inner * length * inner + line % inner
        best, place = Variable(x[first]), Variable(0)
        for i in loop(length):
            value = x[at := first + i * inner]
            wins = (value >= best.value if largest else value <= best.value) | value.is_nan()
            best.value, place.value = select(wins, value, best.value), select(wins, i, place.value)
            y[at], places[at] = best.value, place.value


def _suits(x: Array) -> bool:
    return x.size >= SMALL and (reals(x) or x.dtype.kind == "i")


@rehearsed
def running_extreme(x: Array, axis: int, largest: bool) -> Any:
    if not _suits(x):
        return NotImplemented
    results, lines = (empty(x.shape, x.dtype), empty(x.shape, np.int64)), x.size // x.shape[axis]
    tasks, sizes = task_count(x.size, lines), (x.shape[axis], math.prod(x.shape[axis + 1 :]))
    _extremes(tasks, tasks, packed(x), *results, lines, *sizes, largest=largest)
    return results


@rehearsed
def _scan(x: Array, axis: int, from_end: bool, product: bool) -> Any:
    if not _suits(x):
        return NotImplemented
    outer, length, inner = math.prod(x.shape[:axis]), x.shape[axis], math.prod(x.shape[axis + 1 :])
    y = empty(x.shape, x.dtype)
    first, step = (length - 1, -1) if from_end else (0, 1)
    arguments = packed(x), y, outer, length, first
    if inner == 1:
        tasks = task_count(x.size, outer)
        _along_rows(tasks, tasks, *arguments, step=step, product=product)
        return y
    for_threads = min(-(-get_num_threads() // outer), inner // NARROWEST_BLOCK)
    blocks = max(-(-inner // WIDEST_BLOCK), for_threads)
    tasks = task_count(x.size, outer * blocks)
    _down_columns(tasks, tasks, *arguments, inner, blocks, step=step, product=product)
    return y


def cumsum(x: Array, axis: int, from_end: bool) -> Any:
    return _scan(x, axis, from_end, False)


def cumprod(x: Array, axis: int) -> Any:
    return _scan(x, axis, False, True)
