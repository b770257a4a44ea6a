"""Sorting and selection, a row at a time, with few branches that depend on the elements.

Each element becomes an integer *key* of the same order. To select, bisection finds the key that
just so many are below, and those are moved to the front. To sort a few keys, each is compared
with all the others, which gives its rank; many go through a radix sort. Ties keep their order.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array
from ..allocation import empty
from ..rehearsal import rehearsed
from .language import (
    Int,
    Numbers,
    OutInts,
    OutNumbers,
    OutWords,
    Pointer,
    Value,
    Variable,
    constant,
    either,
    lane_max,
    lane_numbers,
    lane_sum,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    share,
    splat,
    unrolled,
    when,
    width,
)
from .language.control import repeat_while
from .language.trace import I32, I64
from .language.vectors import any_lane
from .launching import packed, reals, task_count
from .runtime.kernel import kernel

SMALL = 1 << 12
FEW = 64  # keys, up to which ranking is quicker than a radix sort
DIGIT_BITS = 8
SEARCHES_AT_A_TIME = 4
SLACK = 64  # after each row of keys, so that whole vectors can be read and written


class _Entries(NamedTuple):
    """Keys, and where in the row each came from."""

    keys: Pointer
    places: Pointer


def _largest(kind: Any) -> Value:
    return constant(2 ** (kind.width - 1) - 1, kind)


def _key(x: Value, kind: Any) -> Value:
    """Both zeros have one key, and every NaN has the largest."""
    if not x.is_float:
        return x.to(kind)
    size = abs(x).bits_as(kind)
    return select(x.is_nan(), _largest(kind), select(x < 0.0, -size, size))


def _over(keys: Pointer, count: Value, start: Value, fold: Callable[..., Value]) -> Value:
    """Folds the keys into a vector, lane by lane."""
    total, whole = Variable(splat(start)), count // width()
    for vector in unrolled(whole, 4):
        total.value = fold(total.value, keys.load(vector * width()))
    last = fold(total.value, keys.load(whole * width()))
    return select(lane_numbers() < count % width(), last, total.value)


def _extremes(keys: Pointer, count: Value) -> tuple[Value, Value]:
    low, high = (_over(keys, count, keys[0], fold) for fold in (minimum, maximum))
    return ~lane_max(~low), lane_max(high)


def _count_up_to(keys: Pointer, count: Value, bound: Value) -> Value:
    kind = keys.element
    above = _over(keys, count, constant(0, kind), lambda n, key: n + (key > bound).to(kind))
    return count - lane_sum(above).to(I64)


def _select(row: _Entries, count: Value, wanted: Value) -> None:
    """Moves the ``wanted`` smallest keys to the front, in their order, and notes their places."""
    low, high = map(Variable, _extremes(row.keys, count))
    ties = Variable(wanted)  # how many are wanted beyond those that are under `low`
    for _ in repeat_while(lambda: low.value < high.value):
        middle = low.value + ((high.value - low.value) >> 1)
        found = _count_up_to(row.keys, count, middle)
        too_few, exact = found < wanted, found.equals(wanted)
        ties.value = select(too_few, wanted - found, ties.value)
        low.value = select(too_few, middle + 1, select(exact, middle, low.value))
        high.value = select(too_few, high.value, middle)
    bound, kept = low.value, Variable(0)
    for first in loop(0, count, width()):
        with when(any_lane(row.keys.load(first) <= bound)):
            for place in loop(first, minimum(first + width(), count)):
                key = row.keys[place]
                row.keys[kept.value], row.places[kept.value] = key, place
                tied = key.equals(bound) & (ties.value > 0)
                ties.value -= tied.to(I64)
                kept.value += ((key < bound) | tied).to(I64)


def _rank(row: _Entries, count: Value, order: Pointer) -> None:
    ranks = scratch(I32)
    for first in loop(0, count, width()):
        own, rank = row.keys.load(first), Variable(splat(0, I32))
        for other in loop(count):
            key, earlier = row.keys[other], lane_numbers() + first > other
            rank.value += ((own > key) | (own.equals(key) & earlier)).to(I32)
        ranks.store(first, rank.value)
    for at in loop(count):
        order[ranks[at]] = row.places[at]


def _radix_sort(row: _Entries, spare: _Entries, count: Value, order: Pointer) -> None:
    """From the lowest digit of each key's distance from the smallest. Zero digits are skipped."""
    kind, digits = row.keys.element, 1 << DIGIT_BITS
    low, _ = _extremes(row.keys, count)
    used = _over(row.keys, count, constant(0, kind), lambda bits, key: bits | (key - low))
    starts, swapped = scratch(I32), Variable(False)
    for bits in loop(0, kind.width, DIGIT_BITS):
        shift = bits.to(kind)
        with when(lane_max((used >> shift) & (digits - 1)) > 0):
            source, target = (
                _Entries(
                    a.keys.unless(swapped.value, b.keys), a.places.unless(swapped.value, b.places)
                )
                for a, b in ((row, spare), (spare, row))
            )
            starts.clear(digits)
            for at in unrolled(count, 2):
                starts[((source.keys[at] - low) >> shift) & (digits - 1)] += 1
            total = Variable(constant(0, I32))
            for digit in unrolled(digits, 4):
                starts[digit], total.value = total.value, total.value + starts[digit]
            for at in unrolled(count, 2):
                key = source.keys[at]
                digit = ((key - low) >> shift) & (digits - 1)
                to = starts[digit]
                target.keys[to], target.places[to], starts[digit] = key, source.places[at], to + 1
            swapped.value = ~swapped.value
    places = row.places.unless(swapped.value, spare.places)
    for at, mask in lanes(count):
        order.store(at, places.load(at), mask)


def _last_largest(row: _Entries, count: Value, first_instead: Value) -> Value:
    _, peak = _extremes(row.keys, count)
    found = Variable(constant(-1, I32))
    for at in loop(count):
        with when(row.keys[at].equals(peak) & ~(first_instead & (found.value >= 0))):
            found.value = row.places[at]
    return found.value


@kernel
def _order(
    task: Int, tasks: Int, x: Numbers, out: OutInts, keys: OutNumbers, places: OutWords,
    rows: Int, length: Int, wanted: Int, flip: Int, *, job: str,
) -> None:  # fmt: skip
    """Each task has two rows of ``keys`` and ``places``. ``flip`` is -1 to reverse the order."""
    kind, pitch = keys.element, length + SLACK
    row, spare = (_Entries(keys + k * pitch, places + k * pitch) for k in (2 * task, 2 * task + 1))
    for number in loop(*share(task, tasks, rows)):
        for at, mask in lanes(length):
            row.keys.store(at, _key(x.load(number * length + at, mask), kind) ^ flip)
            if job == "sort":
                row.places.store(at, lane_numbers() + at)
        count, at_nan = wanted, constant(False)
        if job in ("median", "nanmedian"):
            numbers = _count_up_to(row.keys, length, _largest(kind) - 1)
            at_nan = numbers < length if job == "median" else numbers.equals(0)
            count = select(at_nan, length, (numbers + 1) // 2)
        if job != "sort":
            _select(row, length, count)
        if job in ("sort", "top"):
            for few in either(count <= FEW):
                if few:
                    _rank(row, count, out + number * count)
                else:
                    _radix_sort(row, spare, count, out + number * count)
        else:
            out[number] = _last_largest(row, count, at_nan)


@rehearsed
def _run(job: str, x: Array, wanted: int, descending: bool = False) -> Any:
    if x.size < SMALL or not (reals(x) or x.dtype.char in "?Bhilq"):
        return NotImplemented
    length, rows = x.shape[-1], x.size // x.shape[-1]
    if not 0 < wanted <= length < 1 << 30:
        return NotImplemented
    out = empty((*x.shape[:-1], wanted if job in ("sort", "top") else 1), np.int64)
    tasks = task_count(8 * x.size, rows)
    room = tasks, 2, length + SLACK
    keys, places = empty(room, f"i{max(x.itemsize, 4)}"), empty(room, np.uint32)
    _order(tasks, tasks, packed(x), out, keys, places, rows, length, wanted, -descending, job=job)
    return out


def argsort(x: Array, descending: bool) -> Any:
    return _run("sort", x, x.shape[-1], descending)


def top_indices(x: Array, count: int, largest: bool) -> Any:
    return _run("top", x, count, largest)


def kth_index(x: Array, k: int) -> Any:
    return _run("kth", x, k + 1)


def median_index(x: Array, skip_nan: bool) -> Any:
    job = "kth" if not reals(x) else "nanmedian" if skip_nan else "median"
    return _run(job, x, (x.shape[-1] + 1) // 2)


@kernel
def _search(
    task: Int, tasks: Int, rows: Numbers, values: Numbers, out: OutInts, length: Int, count: Int,
    per_row: Int, steps: Int, *, right: bool,
) -> None:  # fmt: skip
    """Several binary searches go side by side, so that none waits for its own last read."""
    start, stop = share(task, tasks, count)
    for first in loop(start, stop, SEARCHES_AT_A_TIME):
        own = [minimum(first + k, stop - 1) for k in range(SEARCHES_AT_A_TIME)]
        states = [
            (rows + at // per_row * length, values[at], Variable(0), Variable(length)) for at in own
        ]
        for _ in loop(steps):
            for row, value, low, high in states:
                middle = (low.value + high.value) >> 1
                found = row[minimum(middle, length - 1)]
                upward = ~(found > value if right else found >= value) & (middle < high.value)
                # By masks, since a compiler would turn a choice into a branch.
                low.value += (middle + 1 - low.value) & -upward.to(I64)
                high.value += (middle - high.value) & (upward.to(I64) - 1)
        for at, (_, _, low, _) in zip(own, states, strict=True):
            out[at] = low.value


def search(rows: Array, values: Array, right: bool) -> Any:
    if (
        values.size < SMALL
        or rows.dtype != values.dtype
        or rows.shape[:-1] not in ((), values.shape[:-1])
    ):
        return NotImplemented
    if not rows.size or not (reals(rows) or rows.dtype.kind == "i"):
        return NotImplemented
    out, length = empty(values.shape, np.int64), rows.shape[-1]
    sizes = length, out.size, out.size // (rows.size // length), length.bit_length()
    tasks = task_count(8 * out.size, out.size)
    _search(tasks, tasks, packed(rows), packed(values), out, *sizes, right=bool(right))
    return out
