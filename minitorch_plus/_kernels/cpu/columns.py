"""Sums down the columns of tall matrices, as norms need them.

A task takes a block of rows and streams through it, keeping a row of totals in the cache. The
blocks' totals are added afterwards, which also keeps the rounding error small.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence

from ..._core import Array, Shape
from ..allocation import empty
from ..threads import get_num_threads
from .language import (
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    lanes,
    loop,
    share,
    splat,
    width,
)
from .language.trace import F64
from .launching import task_count, whole_lines
from .runtime.kernel import kernel

LONGEST_BLOCK = 512
ROWS_AT_A_TIME = 4


def totals_shape(sets: int, rows: int, columns: int, terms: int) -> Shape:
    """That of the partial totals: (sets, blocks, terms, pitch). There is a task for each block."""
    blocks = max(-(-rows // LONGEST_BLOCK), -(-task_count(sets * rows * columns, rows) // sets))
    if sets == 1 and blocks > 1:
        blocks = min(blocks + -blocks % get_num_threads(), rows)
    return sets, blocks, terms, whole_lines(columns)


def pitch(columns: Value) -> Value:
    """The last size of ``totals_shape``."""
    return whole_lines(columns)


def block_rows(task: Value, blocks: Value, rows: Value) -> tuple[Value, Value]:
    """A task's rows, counted through all the sets."""
    start, stop = share(task % blocks, blocks, rows)
    return start + task // blocks * rows, stop + task // blocks * rows


def total_columns(
    totals: Pointer, count: int, start: Value, stop: Value, columns: Value,
    terms: Callable[[Value, Value, Value | None], Sequence[Value]],
) -> None:  # fmt: skip
    """Sums the ``count`` vectors ``terms(row, column, mask)`` over the rows."""
    for at in loop(0, count * pitch(columns), width()):
        totals.store(at, 0.0)
    whole = stop - (stop - start) % ROWS_AT_A_TIME
    for first, last, step in ((start, whole, ROWS_AT_A_TIME), (whole, stop, 1)):
        for row in loop(first, last, step):
            for column, mask in lanes(columns):
                by_row = [terms(row + r, column, mask) for r in range(step)]
                for k, values in enumerate(zip(*by_row, strict=True)):
                    at = k * pitch(columns) + column
                    totals.store(at, totals.load(at) + functools.reduce(Value.__add__, values))


def add_blocks(totals: Pointer, blocks: Value, step: Value) -> Value:
    """The sum, in float64, of one vector from each block."""
    total = Variable(splat(0.0).to(F64))
    for block in loop(blocks):
        total.value += totals.load(block * step).to(F64)
    return total.value.to(totals.number)


@kernel
def _added(
    task: Int, totals: Numbers, out: OutNumbers, sets: Int, blocks: Int, terms: Int, columns: Int
) -> None:
    for row in loop(sets * terms):
        first = totals + (row // terms * blocks * terms + row % terms) * pitch(columns)
        for at, mask in lanes(columns):
            total = add_blocks(first + at, blocks, terms * pitch(columns))
            out.store(row * columns + at, total, mask)


def added(totals: Array, columns: int) -> Array:
    """(sets, terms, columns), from the partial totals."""
    sets, blocks, terms, _ = totals.shape
    out = empty((sets, terms, columns), totals.dtype)
    _added(1, totals, out, sets, blocks, terms, columns)
    return out
