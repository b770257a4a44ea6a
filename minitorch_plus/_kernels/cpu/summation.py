"""Sums of dense float32 over axes that are neighbours in memory."""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import inverse_permutation
from ..allocation import LINE
from ..reference import summation
from . import columns
from .language import Floats, Int, OutFloats, Pointer, Value, loop, share
from .launching import floats, new, task_count
from .rows import row_sum
from .runtime.kernel import kernel

SMALL = 1 << 12
SHORTEST = 8  # rows or columns shorter than a vector are better left to NumPy


@kernel
def _sum_rows(
    task: Int,
    tasks: Int,
    x: Floats,
    out: OutFloats,
    rows: Int,
    length: Int,
    pieces: Int,
    *,
    squares: bool,
) -> None:
    def term(row: Pointer, at: Value, mask: Value | None) -> Value:
        values = row.load(at, mask)
        return values * values if squares else values

    for unit in loop(*share(task, tasks, rows * pieces)):
        start, stop = share(unit % pieces, pieces, length)
        out[unit] = row_sum(
            stop - start, functools.partial(term, x + (unit // pieces * length + start))
        )


@kernel
def _sum_columns(
    task: Int, x: Floats, totals: OutFloats, blocks: Int, rows: Int, count: Int
) -> None:
    columns.total_columns(
        totals + task * columns.pitch(count), 1, *columns.block_rows(task, blocks, rows), count,
        lambda row, at, mask: [x.stream(row * count + at, mask)],
    )  # fmt: skip


class _Plan(NamedTuple):
    """The sizes before, of and after the summed axes in memory; and the result's layout."""

    order: Shape
    sizes: tuple[int, int, int]
    shape: Shape
    back: Shape | None


@functools.lru_cache(maxsize=512)
def _plan(shape: Shape, strides: Shape, axes: Shape, keepdims: bool) -> _Plan | None:
    """None unless the summed axes are one run."""
    order = tuple(sorted(range(len(shape)), key=strides.__getitem__, reverse=True))
    summed = [place for place, dim in enumerate(order) if dim in axes and shape[dim] > 1]
    if not summed:
        return None
    sizes = [shape[dim] for dim in order]
    parts = sizes[: summed[0]], sizes[summed[0] : summed[-1] + 1], sizes[summed[-1] + 1 :]
    before, length, after = map(math.prod, parts)
    if length != math.prod(shape[a] for a in axes):
        return None
    kept = [dim for dim in order if keepdims or dim not in axes]
    result = tuple(1 if dim in axes else shape[dim] for dim in kept)
    back = None if kept == sorted(kept) else inverse_permutation(kept)
    return _Plan(order, (before, length, after), result, back)


def total(x: Array, axes: Shape, keepdims: bool, squares: bool = False) -> Any:
    """The sum of the elements or of their squares; or ``NotImplemented``."""
    if x.size < SMALL or not floats(x):
        return NotImplemented
    plan = _plan(x.shape, x.strides, axes, keepdims)
    if plan is None or not (dense := x.transpose(plan.order)).flags.c_contiguous:
        return NotImplemented
    sets, length, count = plan.sizes
    if count == 1 and length >= SHORTEST:
        tasks = task_count(x.size, x.size)
        result = new(sets, tasks if sets < tasks else 1)
        _sum_rows(tasks, tasks, dense, result, sets, length, result.shape[1], squares=squares)
        result = np.add.reduce(result, 1) if sets < tasks else result
    elif count >= SHORTEST and length >= SHORTEST and not squares:
        totals = columns.partial_totals(sets, length, count, 1)
        _sum_columns(sets * totals.shape[1], dense, totals, totals.shape[1], length, count)
        result = columns.added(totals, count)
    elif sets == 1 and count < SHORTEST and not squares:
        result = _sum_narrow_columns(dense.reshape(length, count))
    else:
        return NotImplemented
    result = result.reshape(plan.shape)
    return result if plan.back is None else result.transpose(plan.back)


def _sum_narrow_columns(x: Array) -> Array:
    """Takes several rows as one, to fill the vectors."""
    (rows, count), rest = x.shape, len(x) % LINE
    totals = columns.partial_totals(1, rows // LINE, LINE * count, 1)
    _sum_columns(totals.shape[1], x, totals, totals.shape[1], rows // LINE, LINE * count)
    folded = columns.added(totals, LINE * count).reshape(LINE, count)
    folded[:rest] += x[rows - rest :]
    return np.add.reduce(folded, 0)


def sum_of_squares(x: Array) -> Any:
    if not floats(x) or not x.flags.c_contiguous:
        return NotImplemented
    tasks = task_count(x.size, x.size)
    parts = new(tasks)
    _sum_rows(tasks, tasks, x, parts, 1, x.size, tasks, squares=True)
    return sum(parts.tolist())


def sum_axes(x: Array, axes: Shape, keepdims: bool) -> Any:
    result = total(x, axes, keepdims)
    if result is NotImplemented and len(axes) > 1 and x.flags.c_contiguous:
        # Such as a bias's gradient, over (N, C, H, W): the last axes first, and then the rest.
        kept = max(set(range(x.ndim)) - set(axes), default=x.ndim)
        inner = total(x, tuple(range(kept + 1, x.ndim)), True)
        return inner if inner is NotImplemented else summation.sum_axes(inner, axes, keepdims)
    return result
