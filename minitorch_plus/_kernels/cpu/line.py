"""The elements along one axis, for a kernel that passes over them several times."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .language import (
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    loop,
    maximum,
    minimum,
    share,
    splat,
    width,
)
from .language.trace import F64
from .rows import row_max, row_sum

STRIP = 64  # columns that a task takes at a time


class Line(NamedTuple):
    """A row, which fills the lanes; or, if it has a ``pitch``, a column in each lane.

    So its sum and its maximum are a scalar or a vector, and arithmetic on them reads the same.
    """

    start: Value
    length: Value
    pitch: Value | None = None
    mask: Value | None = None

    def steps(self) -> Iterator[tuple[Value, Value | None]]:
        """Each vector's place along the line, and its mask."""
        if self.pitch is None:
            return lanes(self.length)
        return ((place, self.mask) for place in loop(self.length))

    def at(self, place: Value) -> Value:
        """Where a place lies in the array."""
        return self.start + (place if self.pitch is None else place * self.pitch)

    def alone(self) -> Line:
        """The same line, in memory that holds nothing else."""
        pitch = None if self.pitch is None else constant(width())
        return Line(constant(0), self.length, pitch, self.mask)

    def sum(self, term: Callable[[Value, Value | None], Value], number: Any) -> Value:
        """The total of ``term(place, mask)``."""
        if self.pitch is None:
            return row_sum(self.length, term, number)
        total = Variable(splat(0.0, F64))
        for place, mask in self.steps():
            total.value += term(place, mask).to(F64)
        return total.value.to(number)

    def max(self, x: Pointer) -> Value:
        """The largest element, as in ``row_max``."""
        if self.pitch is None:
            return row_max(x + self.start, self.length)
        best = Variable(splat(-math.inf, x.number))
        for place, mask in self.steps():
            best.value = maximum(best.value, x.load(self.at(place), mask))
        return best.value


def lines(
    task: Value, tasks: Value, sets: Value, length: Value, count: Value, down: bool
) -> Iterator[Line]:
    """A task's lines along the middle of (sets, length, count). Unless ``down``, the count is 1."""
    if not down:
        yield from (Line(s * length, length) for s in loop(*share(task, tasks, sets)))
        return
    strips = (count + (STRIP - 1)) // STRIP
    for unit in loop(*share(task, tasks, sets * strips)):
        first, left = unit // strips * length * count, unit % strips * STRIP
        for column, mask in lanes(left, minimum(left + STRIP, count)):
            yield Line(first + column, length, count, mask)
