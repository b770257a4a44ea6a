"""Sums and maxima along one row, for kernels that work row by row."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from .language import (
    Pointer,
    Value,
    Variable,
    constant,
    lane_max,
    lane_sum,
    lanes,
    loop,
    maximum,
    minimum,
    select,
    splat,
    width,
)
from .language.trace import F32, F64
from .language.value import Operand

RUN = 2048  # elements that are added in float32, before the total moves to float64
TOGETHER = (
    4  # cheap terms are joined among themselves first, as a running result is slow to wait for
)


def bunches(
    start: Operand, stop: Value, together: int
) -> Iterator[list[tuple[Value, Value | None]]]:
    """``lanes``, with so many vectors at a time while there are enough."""
    if together > 1:
        whole = stop - (stop - start) % (together * width())
        for at in loop(start, whole, together * width()):
            yield [(at + k * width(), None) for k in range(together)]
        start = whole
    yield from ([vector] for vector in lanes(start, stop))


def row_sums(
    length: Value, terms: Callable[[Value, Value | None], Sequence[Value]], count: int = 1,
    number: Any = F32, together: int = 1,
) -> list[Value]:  # fmt: skip
    """The totals of the ``count`` vectors ``terms(at, mask)``, of the type ``number``."""
    totals = [Variable(constant(0.0, F64)) for _ in range(count)]
    for start in loop(0, length, RUN):
        sums = [Variable(splat(0.0, number)) for _ in totals]
        for bunch in bunches(start, minimum(start + RUN, length), together):
            found = [[_or(term, mask, 0.0) for term in terms(at, mask)] for at, mask in bunch]
            for running, *own in zip(sums, *found, strict=True):
                running.value += reduce(Value.__add__, own)
        for total, running in zip(totals, sums, strict=True):
            total.value += lane_sum(running.value).to(F64)
    return [total.value.to(number) for total in totals]


def _or(vector: Value, mask: Value | None, other: float) -> Value:
    return vector if mask is None else select(mask, vector, other)


def row_sum(
    length: Value, term: Callable[[Value, Value | None], Value], number: Any = F32
) -> Value:
    """``row_sums`` of one term."""
    return row_sums(length, lambda at, mask: [term(at, mask)], 1, number)[0]


def row_moments(row: Pointer, length: Value, ahead: Operand = 0) -> tuple[Value, Value]:
    """The mean and the sum of the squares around it, in float64. A constant row's are exact.

    Meanwhile it asks for the memory that lies so far ``ahead``.
    """
    first = row[0]  # subtracting it keeps the digits, around any mean
    (total,) = row_sums(length, lambda *at: [row.load(*at) - first], 1, row.number, TOGETHER)
    centre = first + total / length

    def terms(at: Value, mask: Value | None) -> list[Value]:
        row.prefetch(at + ahead)
        deviation = row.load(at, mask) - centre
        return [deviation, deviation * deviation]

    linear, square = (v.to(F64) for v in row_sums(length, terms, 2, row.number, TOGETHER))
    return centre.to(F64) + linear / length, maximum(square - linear * linear / length, 0.0)


def row_max(row: Pointer, length: Value) -> Value:
    """The largest element. It skips a NaN, which the caller's own arithmetic then passes on."""
    best = Variable(splat(-math.inf, row.number))
    for at, mask in lanes(length):
        best.value = maximum(best.value, _or(row.load(at, mask), mask, -math.inf))
    return lane_max(best.value)
