"""The loops in which a formula runs: over rows, over the passes of a row, and over its vectors.

Along a row, an array stands still, lies in a row, or is gathered. A row stays in the cache between
its passes. A sum moves to float64 after each run of elements.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from ..ir import steps_of
from ..ir.formula import ALONG_ROWS, is_long
from ..ir.passes import Pass, passes_of
from . import walk
from .language import (
    Pointer,
    Value,
    Variable,
    constant,
    functions,
    lanes,
    loop,
    minimum,
    scratch,
    select,
    share,
    splat,
    width,
)
from .language.pointer import STREAM_AHEAD
from .language.trace import F64
from .language.vectors import lane_fold, lane_sum
from .rendering import RULES, TYPES, as_type, render

Span = tuple[Value, Value]
STILL, IN_A_ROW, APART = 0, 1, 2
VECTORS_IN_A_RUN = 32  # that are added in float32
WIDEST = 32  # lanes; long chains of steps wait less if several registers go through them at once
LONGEST_ROW, MOST_KEPT = 1 << 16, 4  # of a formula that reduces, so that it fits the scratch memory
FARTHEST = 1 << 13  # elements; what is fetched further ahead would push the row out of the cache
# For each reduction: the operation that joins two values, and the value that changes nothing.
JOINS = {"sum": ("add", 0.0), "max": ("maximum", -math.inf), "min": ("minimum", math.inf)}


def moves_of(steps: Sequence[int]) -> tuple[int, ...]:
    """How arrays move along a row, given their strides there in elements."""
    return tuple([step if step in (STILL, IN_A_ROW) else APART for step in steps])


def effort_of(text: str) -> int:
    """Roughly how many times as long as a copy a formula takes."""
    return 4 if is_long(text) else 1 + len(steps_of(text)) // 8


def walk_formula(
    task: Value, tasks: Value, layout: Pointer, arrays: Mapping[int, Pointer], text: str,
    moves: Mapping[int, int], numbers: dict[int, Value], most_kept: int = MOST_KEPT,
) -> None:  # fmt: skip
    """One task's share. ``arrays`` and ``moves`` go by place, in the order of the ``layout``."""
    count, length = math.prod(layout[dim] for dim in range(walk.DIMS - 1)), layout[walk.DIMS - 1]
    steps, arrays = steps_of(text), dict(arrays)
    if any(name in (*ALONG_ROWS, "accumulate") for name, _, _ in steps):
        span, some_rows = (constant(0), length), share(task, tasks, constant(count))
    else:
        span, some_rows = share_of_rows(task, tasks, constant(count), length)
    for place in [at[1] for name, _, at in steps if name == "accumulate"]:
        own = layout + walk.DIMS * (list(arrays).index(place) + 1)
        extent = sum((layout[dim] - 1) * own[dim] for dim in range(walk.DIMS)) + 1
        arrays[place] += task * extent
        arrays[place].clear(extent)
    apart = {place: layout[walk.DIMS * (k + 2) - 1] for k, place in enumerate(arrays)}
    apart = {place: step for place, step in apart.items() if moves[place] == APART}
    passes = passes_of(text, [place for place in arrays if moves[place] == STILL], most_kept)
    shelves, walks = shelves_for(text, passes), [each for each in passes if each.along]
    loads = {steps[line][2][0] for x in walks[:2] for line in x.along if steps[line][0] == "load"}
    read = [place for place in arrays if place in loads and moves[place] == IN_A_ROW]
    # Memory is asked for ahead of time: if there is a second pass, a row ahead, by that one.
    distance = minimum(length, FARTHEST) if walks[1:] else STREAM_AHEAD
    for starts in walk.rows(layout, list(arrays.values()), walk.DIMS - 1, *some_rows):
        row, known = dict(zip(arrays, starts, strict=True)), dict(numbers)
        ahead = [row[place] + distance for place in read]
        for each in passes:
            once_for_the_row(text, each.before, row, known)
            if each.along:
                wanted = ahead if each is walks[:2][-1] else []
                _along_the_row(text, each, row, known, span, apart, shelves, wanted)


def share_of_rows(task: Value, tasks: Value, count: Value, length: Value) -> tuple[Span, Span]:
    """Which elements of which rows. A few long rows are each cut; many are dealt out whole."""
    cut = count < 4 * tasks
    piece = share(select(cut, task, 0), select(cut, tasks, 1), (length + WIDEST - 1) // WIDEST)
    span = piece[0] * WIDEST, minimum(piece[1] * WIDEST, length)
    return span, share(select(cut, 0, task), select(cut, 1, tasks), count)


def shelves_for(text: str, passes: Sequence[Pass]) -> dict[int, Pointer]:
    """Scratch memory for each line that is kept. A lone one may fill it all."""
    return {
        line: (scratch(F64) + k * (LONGEST_ROW + 3 * WIDEST)).of(TYPES[steps_of(text)[line][1]])
        for k, line in enumerate([line for each in passes for line in each.kept])
    }


def worked_out(text: str, line: int, values: Mapping[int, Value]) -> Value:
    """A step of arithmetic. The exponential of a distance below a row's maximum is cheaper."""
    name, dtype, at = steps_of(text)[line]
    if name == "exp":
        inner, _, pair = steps_of(text)[at[0]]
        if inner == "subtract" and steps_of(text)[pair[1]] == ("max", dtype, pair[:1]):
            return functions.exp_of_negative(values[at[0]])
    return render(name, dtype, [values[source] for source in at])


def once_for_the_row(
    text: str, lines: Sequence[int], row: Mapping[int, Pointer], known: dict[int, Value]
) -> None:
    """Adds lines that don't vary along a row to what is ``known``."""
    for line in lines:
        name, dtype, at = steps_of(text)[line]
        if name == "load":
            known[line] = splat(as_type(row[at[0]][0], dtype))
        elif name == "store":
            row[at[1]][0] = lane_fold(known[at[0]], lambda first, other: first)
        elif line not in known:
            known[line] = worked_out(text, line, known)


def _along_the_row(
    text: str, this: Pass, row: Mapping[int, Pointer], known: dict[int, Value],
    span: Span, apart: Mapping[int, Value], shelves: Mapping[int, Pointer],
    ahead: Sequence[Pointer],
) -> None:  # fmt: skip
    steps = {line: steps_of(text)[line] for line in this.along}
    totals = {
        line: Variable(splat(JOINS[name][1], TYPES[dtype]))
        for line, (name, dtype, _) in steps.items()
        if name in ALONG_ROWS
    }
    sums = {line: Variable(constant(0.0, F64)) for line in totals if steps[line][0] == "sum"}
    for j, mask in _in_runs(span, [(totals[line], wide) for line, wide in sums.items()]):
        for pointer in ahead:
            pointer.prefetch(j)
        left = None if mask is None else minimum(span[1] - j, width())
        values = known | {line: shelves[line].load(j) for line in shelves if line not in steps}
        for line, (name, dtype, at) in steps.items():
            if name == "load" and at[0] in apart:
                step = apart[at[0]]
                values[line] = as_type(row[at[0]].gather(j * step, step, left), dtype)
            elif name == "load":
                values[line] = as_type(row[at[0]].load(j, mask), dtype)
            elif name == "store" and at[1] in apart:
                row[at[1]].scatter(j * apart[at[1]], apart[at[1]], values[at[0]], left)
            elif name == "store":
                row[at[1]].store(j, values[at[0]], mask)
            elif name == "accumulate":
                row[at[1]].store(j, row[at[1]].load(j, mask) + values[at[0]], mask)
            elif name in ALONG_ROWS:
                total = totals[line].value
                joined = RULES[JOINS[name][0]](total, values[at[0]])
                totals[line].value = joined if mask is None else select(mask, joined, total)
            else:
                values[line] = worked_out(text, line, values)
        for line in this.kept:
            shelves[line].store(j, values[line])
    for line, running in totals.items():
        name, dtype, _ = steps[line]
        join = RULES[JOINS[name][0]]
        total = sums[line].value if line in sums else lane_fold(running.value, join)
        known[line] = splat(total, TYPES[dtype])


def _in_runs(
    span: Span, sums: Sequence[tuple[Variable, Variable]]
) -> Iterator[tuple[Value, Value | None]]:
    """``lanes``. After each run, the first of each pair of ``sums`` is emptied into the second."""
    if not sums:
        yield from lanes(*span)
        return
    for start in loop(*span, VECTORS_IN_A_RUN * width()):
        yield from lanes(start, minimum(start + VECTORS_IN_A_RUN * width(), span[1]))
        for running, total in sums:
            total.value += lane_sum(running.value).to(F64)
            running.value = 0.0
