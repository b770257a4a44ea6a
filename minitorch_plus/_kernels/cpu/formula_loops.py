"""The loops in which a formula runs: over rows, over the passes of a row, and over its vectors.

Along a row, an array stands still, lies in a row, or is gathered. A row stays in the cache between
its passes. Sums are taken in float64.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from ..ir import steps_of
from ..ir.formula import ALONG_ROWS
from ..ir.passes import Pass, passes_of
from . import walk
from .language import (
    Pointer,
    Value,
    Variable,
    constant,
    lanes,
    minimum,
    scratch,
    select,
    share,
    splat,
    width,
)
from .language.trace import F64
from .language.vectors import lane_fold
from .rendering import RULES, TYPES, as_type, render

STILL, IN_A_ROW, APART = 0, 1, 2
WIDEST = 32  # lanes; long chains of steps wait less if several registers go through them at once
LONGEST_ROW, MOST_KEPT = 1 << 16, 4  # of a formula that reduces, so that it fits the scratch memory
# For each reduction: the operation that joins two values, and the value that changes nothing.
_JOINS = {"sum": ("add", 0.0), "max": ("maximum", -math.inf), "min": ("minimum", math.inf)}


def walk_formula(
    task: Value, tasks: Value, layout: Pointer, arrays: Mapping[int, Pointer], text: str,
    moves: Mapping[int, int], numbers: dict[int, Value],
) -> None:  # fmt: skip
    """One task's share. ``arrays`` and ``moves`` go by place, in the order of the ``layout``."""
    count, length = math.prod(layout[dim] for dim in range(walk.DIMS - 1)), layout[walk.DIMS - 1]
    steps, arrays = steps_of(text), dict(arrays)
    if any(name in (*ALONG_ROWS, "accumulate") for name, _, _ in steps):
        span, some_rows = (constant(0), length), share(task, tasks, constant(count))
    else:  # a few long rows are each cut among the tasks; many rows are dealt out whole
        cut = constant(count) < 4 * tasks
        piece = share(select(cut, task, 0), select(cut, tasks, 1), (length + WIDEST - 1) // WIDEST)
        span = piece[0] * WIDEST, minimum(piece[1] * WIDEST, length)
        some_rows = share(select(cut, 0, task), select(cut, 1, tasks), constant(count))
    for place in [at[1] for name, _, at in steps if name == "accumulate"]:
        arrays[place] += task * length
        arrays[place].clear(length)
    apart = {place: layout[walk.DIMS * (k + 2) - 1] for k, place in enumerate(arrays)}
    apart = {place: step for place, step in apart.items() if moves[place] == APART}
    passes = passes_of(text, [place for place in arrays if moves[place] == STILL], MOST_KEPT)
    kept = [line for each in passes for line in each.kept]
    shelves = {
        line: (scratch(F64) + k * (LONGEST_ROW + 3 * WIDEST)).of(TYPES[steps[line][1]])
        for k, line in enumerate(kept)
    }
    for starts in walk.rows(layout, list(arrays.values()), walk.DIMS - 1, *some_rows):
        row, known = dict(zip(arrays, starts, strict=True)), dict(numbers)
        for each in passes:
            _once_for_the_row(text, each.before, row, known)
            if each.along:
                _along_the_row(text, each, row, known, span, apart, shelves)


def _once_for_the_row(
    text: str, lines: Sequence[int], row: Mapping[int, Pointer], known: dict[int, Value]
) -> None:
    for line in lines:
        name, dtype, at = steps_of(text)[line]
        if name == "load":
            known[line] = splat(as_type(row[at[0]][0], dtype))
        elif name == "store":
            row[at[1]][0] = lane_fold(known[at[0]], lambda first, other: first)
        elif line not in known:
            known[line] = render(name, dtype, [known[source] for source in at])


def _along_the_row(
    text: str, this: Pass, row: Mapping[int, Pointer], known: dict[int, Value],
    span: tuple[Value, Value], apart: Mapping[int, Value], shelves: Mapping[int, Pointer],
) -> None:  # fmt: skip
    steps = {line: steps_of(text)[line] for line in this.along}
    totals = {
        line: Variable(splat(_JOINS[name][1], F64 if name == "sum" else TYPES[dtype]))
        for line, (name, dtype, _) in steps.items()
        if name in ALONG_ROWS
    }
    for j, mask in lanes(*span):
        left = None if mask is None else minimum(span[1] - j, width())
        values = known | {line: shelves[line].load(j) for line in shelves if line not in steps}
        for line, (name, dtype, at) in steps.items():
            if name == "load" and at[0] in apart:
                step = apart[at[0]]
                values[line] = as_type(row[at[0]].gather(j * step, step, left), dtype)
            elif name == "load":
                values[line] = as_type(row[at[0]].stream(j, mask), dtype)
            elif name == "store" and at[1] in apart:
                row[at[1]].scatter(j * apart[at[1]], apart[at[1]], values[at[0]], left)
            elif name == "store":
                row[at[1]].store(j, values[at[0]], mask)
            elif name == "accumulate":
                row[at[1]].store(j, row[at[1]].load(j, mask) + values[at[0]], mask)
            elif name in ALONG_ROWS:
                total = totals[line].value
                joined = RULES[_JOINS[name][0]](total, values[at[0]])
                totals[line].value = joined if mask is None else select(mask, joined, total)
            else:
                values[line] = render(name, dtype, [values[source] for source in at])
        for line in this.kept:
            shelves[line].store(j, values[line])
    for line, running in totals.items():
        name, dtype, _ = steps[line]
        known[line] = splat(lane_fold(running.value, RULES[_JOINS[name][0]]), TYPES[dtype])
