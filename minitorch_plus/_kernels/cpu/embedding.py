"""Sums of rows by index. A counting sort lists each sum's terms, for ``row_blends``."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty, zeros
from ..reference.copying import cast, copy
from ..rehearsal import rehearsed
from .language import (
    Int,
    Ints,
    Numbers,
    OutInts,
    OutNumbers,
    Value,
    Variable,
    lane_sum,
    lanes,
    loop,
    share,
    splat,
    when,
)
from .launching import packed, reals, task_count
from .row_blends import blend_rows
from .runtime.kernel import kernel

SMALL = 1 << 10


def _within(index: Value, size: Value) -> Value:
    return (index >= 0) & (index < size)


@kernel
def _group(
    task: Int, indices: Ints, picks: Ints, scales: Numbers, starts: OutInts, columns: OutInts,
    weights: OutNumbers, entries: Int, count: Int, length: Int,
) -> None:  # fmt: skip
    """``starts`` has two spare places, and begins as zeros. A pick out of range becomes 0."""
    for entry in loop(entries):
        with when(_within(index := indices[entry], count)):
            starts[index + 2] += 1
    total = Variable(0)
    for row in loop(2, count + 2):
        total.value += starts[row]
        starts[row] = total.value
    for entry in loop(entries):
        with when(_within(index := indices[entry], count)):
            place, pick = starts[index + 1], Variable(entry)
            starts[index + 1] = place + 1
            with when(picks.exists):
                pick.value = picks[entry]
            columns[place] = pick.value * _within(pick.value, length)
            with when(scales.exists):
                weights[place] = scales[entry]


@rehearsed
def sum_rows(
    rows: Array, indices: Array, count: int, picks: Array | None, scales: Array | None
) -> Any:
    entries = len(indices)
    if entries * rows.shape[1] < SMALL or not count or not reals(rows, scales):
        return NotImplemented
    if any(given is not None and given.shape != (entries,) for given in (picks, scales)):
        return NotImplemented
    if scales is not None:
        scales = packed(cast(scales, f"f{max(rows.itemsize, 4)}"))
    starts, columns = zeros((count + 2,), np.int64), empty((entries,), np.int64)
    weights = None if scales is None else empty((entries,), scales.dtype)
    picks = None if picks is None else np.ascontiguousarray(picks, np.int64)
    own = copy(indices, np.int64)  # it is read twice, and no other thread can change a copy
    _group(1, own, picks, scales, starts, columns, weights, entries, count, len(rows))
    return blend_rows(rows[None], starts[:-1], columns, weights)[0]


@kernel
def _products(
    task: Int, tasks: Int, a: Numbers, of_a: Ints, b: Numbers, of_b: Ints, out: OutNumbers,
    entries: Int, rows_of_a: Int, rows_of_b: Int, features: Int,
) -> None:  # fmt: skip
    for entry in loop(*share(task, tasks, entries)):
        i, j, total = of_a[entry], of_b[entry], Variable(splat(0, a.number))
        with when(_within(i, rows_of_a) & _within(j, rows_of_b)):
            for at, mask in lanes(features):
                total.value += a.load(i * features + at, mask) * b.load(j * features + at, mask)
        out[entry] = lane_sum(total.value)


def row_products(a: Array, of_a: Array, b: Array, of_b: Array) -> Any:
    entries, features = len(of_a), a.shape[1]
    if entries * features < SMALL or not reals(a) or not b.size:
        return NotImplemented
    if (b.dtype, b.shape[1:], of_b.shape) != (a.dtype, (features,), (entries,)):
        return NotImplemented
    out, tasks = empty((entries,), a.dtype), task_count(entries * features, entries)
    of_a, of_b = (np.ascontiguousarray(index, np.int64) for index in (of_a, of_b))
    _products(
        tasks, tasks, packed(a), of_a, packed(b), of_b, out, entries, len(a), len(b), features
    )
    return out
