"""A formula whose rows run down the columns of memory. Each lane of a vector takes one of them."""

from __future__ import annotations

import math
from collections.abc import Mapping

from ..ir import steps_of
from ..ir.formula import ALONG_ROWS
from ..ir.passes import Pass, passes_of
from . import walk
from .formula_loops import (
    JOINS,
    LONGEST_ROW,
    MOST_KEPT,
    WIDEST,
    once_for_the_row,
    share_of_rows,
    shelves_for,
    worked_out,
)
from .language import Pointer, Value, Variable, constant, lanes, loop, splat, width
from .language.trace import F64
from .rendering import RULES, TYPES, as_type

TALLEST = LONGEST_ROW // WIDEST  # so that what is kept of a vector of columns fits a shelf


def walk_columns(
    task: Value, tasks: Value, layout: Pointer, arrays: Mapping[int, Pointer], text: str,
    numbers: dict[int, Value],
) -> None:  # fmt: skip
    """The ``layout``'s first dimension is reduced. Along its last, every array lies in a row."""
    count = constant(math.prod(layout[dim] for dim in range(1, walk.DIMS - 1)))
    span, some = share_of_rows(task, tasks, count, layout[walk.DIMS - 1])
    pitches = {place: layout[walk.DIMS * (k + 1)] for k, place in enumerate(arrays)}
    shelves = shelves_for(text, passes := passes_of(text, (), MOST_KEPT))
    for starts in walk.rows(layout, list(arrays.values()), walk.DIMS - 1, *some):
        for column, mask in lanes(*span):
            tops, known = (
                {p: x + column for p, x in zip(arrays, starts, strict=True)},
                dict(numbers),
            )
            for each in passes:
                once_for_the_row(text, each.before, {}, known)
                _down(text, each, tops, pitches, layout[0], mask, known, shelves)


def _down(
    text: str, this: Pass, tops: Mapping[int, Pointer], pitches: Mapping[int, Value], height: Value,
    mask: Value | None, known: dict[int, Value], shelves: Mapping[int, Pointer],
) -> None:  # fmt: skip
    steps = {line: steps_of(text)[line] for line in this.along}
    totals = {
        line: Variable(splat(JOINS[name][1], F64 if name == "sum" else TYPES[dtype]))
        for line, (name, dtype, _) in steps.items()
        if name in ALONG_ROWS
    }
    for j in loop(height):
        values = known | {x: shelves[x].load(j * width()) for x in shelves if x not in steps}
        for line, (name, dtype, at) in steps.items():
            if name == "load":
                values[line] = as_type(tops[at[0]].load(j * pitches[at[0]], mask), dtype)
            elif name == "store":
                tops[at[1]].store(j * pitches[at[1]], values[at[0]], mask)
            elif name in ALONG_ROWS:
                totals[line].value = RULES[JOINS[name][0]](totals[line].value, values[at[0]])
            else:
                values[line] = worked_out(text, line, values)
        for line in this.kept:
            shelves[line].store(j * width(), values[line])
    known |= {line: total.value.to(TYPES[steps[line][1]]) for line, total in totals.items()}
