"""Any formula, over arrays of any real dtypes that broadcast.

The innermost dimension is a loop of vectors. Along it, an array lies in a row, stands still, or is
gathered. One that is transposed is first copied, which uses whole cache lines.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import is_dense
from ..allocation import empty_like
from ..block import Block
from ..ir import formula_of, steps_of
from ..reference.copying import copy_into
from ..striding import element_steps, merged
from . import walk
from .language import (
    Double,
    Int,
    Ints,
    OutStridedNumbers as Out,
    StridedNumbers as In,
    Value,
    constant,
    lanes,
    minimum,
    select,
    share,
    splat,
    width,
)
from .launching import task_count
from .rendering import read_numbers, render
from .runtime.kernel import kernel

MOST = 4  # arrays that are written, and arrays that are only read
_NO_ARRAYS, _NO_NUMBERS, _ARRAY = (None,) * MOST, (0.0,) * 3, np.ndarray
SHORTEST_ROW = 4  # on shorter ones, most of each vector would be wasted
STILL, IN_A_ROW, APART = 0, 1, 2


@kernel
def _map(
    task: Int, tasks: Int, layout: Ints, words: Ints, y0: Out, y1: Out, y2: Out, y3: Out, x0: In,
    x1: In, x2: In, x3: In, c0: Double, c1: Double, c2: Double, *, text: str,
    arrays: tuple[tuple[int, int, int], ...],
) -> None:  # fmt: skip
    """``arrays`` gives each one's place in the formula, its parameter here, and how it moves."""
    count, length = math.prod(layout[dim] for dim in range(walk.DIMS - 1)), layout[walk.DIMS - 1]
    # A few long rows are each cut among the tasks; many rows are dealt out whole.
    cut = constant(count) < 4 * tasks
    vectors = share(select(cut, task, 0), select(cut, tasks, 1), (length + 15) // 16)
    first, end = vectors[0] * 16, minimum(vectors[1] * 16, length)
    some_rows = share(select(cut, 0, task), select(cut, 1, tasks), constant(count))
    places, slots, _ = zip(*arrays, strict=True)
    moves = {place: move for place, _, move in arrays}
    steps = {place: layout[walk.DIMS * (k + 2) - 1] for k, place in enumerate(places)}
    numbers, given = read_numbers(text, words, (c0, c1, c2)), (y0, y1, y2, y3, x0, x1, x2, x3)
    for starts in walk.rows(layout, [given[slot] for slot in slots], walk.DIMS - 1, *some_rows):
        row = dict(zip(places, starts, strict=True))
        still = {place: splat(row[place][0]) for place in places if moves[place] == STILL}
        for j, mask in lanes(first, end):
            left = None if mask is None else minimum(end - j, width())

            def load(at: int) -> Value:
                if moves[at] == APART:
                    return row[at].gather(j * steps[at], steps[at], left)  # noqa: B023
                return still[at] if at in still else row[at].stream(j, mask)  # noqa: B023

            def store(at: int, vector: Value) -> None:
                if moves[at] == APART:
                    row[at].scatter(j * steps[at], steps[at], vector, left)  # noqa: B023
                else:
                    row[at].store(j, vector, mask)  # noqa: B023

            render(text, numbers, load, store)


class _Launch(NamedTuple):
    """How a formula runs on arrays of certain layouts. Each is known by its place."""

    layout: Array
    written: list[int]
    read: list[int]
    arrays: tuple[tuple[int, int, int], ...]
    transposed: list[int]
    work: int


@functools.lru_cache(maxsize=2048)
def _plan(text: str, *layouts: tuple[Shape, Shape, int] | None) -> _Launch | None:
    steps = list(steps_of(text))
    written = [at[1] for name, _, at in steps if name == "store"]
    read = [at[0] for name, _, at in steps if name == "load" and at[0] not in written]
    used: list[Any] = [layouts[place] for place in written + read]
    shape = used[0][0]
    if len(written) > MOST or len(read) > MOST or not math.prod(shape):
        return None
    if any(np.broadcast_shapes(shape, own) != shape for own, _, _ in used):
        return None
    dims = merged(shape, [element_steps(own, by, size, len(shape)) for own, by, size in used])
    length, *inner = dims[-1]
    if len(dims) > walk.DIMS or length < SHORTEST_ROW or 0 in inner[: len(written)]:
        return None
    moves = [step if step in (STILL, IN_A_ROW) else APART for step in inner]
    slots = [*range(len(written)), *range(MOST, MOST + len(read))]
    transposed = [
        place
        for k, place in enumerate(written + read)
        if place in read and moves[k] == APART and moves[0] == IN_A_ROW and used[k][0] == shape
        if len(steps) > 2 and any(dim[k + 1] == 1 for dim in dims)  # more than a copy
    ]
    arrays = tuple(zip(written + read, slots, moves, strict=True))
    work = math.prod(shape) * (1 + len(steps) // 8)
    return _Launch(walk.describe(dims), written, read, arrays, transposed, work)


def run_formula(function: Callable[..., Any], operands: Sequence[Any], out: Any = None) -> bool:
    """Calls a function that writes to its operands, or whose result goes to ``out``; if it can."""
    formula, changing = formula_of(function, operands, out)
    if formula is None:
        return False
    given = [*operands, out]
    layouts = [(x.shape, x.strides, x.itemsize) if type(x) is _ARRAY else None for x in given]
    if (launch := _plan(formula.text, *layouts)) is None:
        return False
    written, read = [given[at] for at in launch.written], [given[at] for at in launch.read]
    first = written[0]
    for x in read:
        if x is not first and _may_overlap(x, first):
            return False
    if launch.transposed and is_dense(first):
        for at in launch.transposed:
            given[at] = copy_into(empty_like(first, given[at].dtype), given[at])
        return run_formula(function, given[:-1], out)
    tasks = task_count(launch.work, first.size)
    _map(
        tasks, tasks, launch.layout, formula.numbers, *written, *_NO_ARRAYS[len(written) :], *read,
        *_NO_ARRAYS[len(read) :], *changing, *_NO_NUMBERS[len(changing) :], text=formula.text,
        arrays=launch.arrays,
    )  # fmt: skip
    return True


def map_formula(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Any:
    if isinstance(function, np.ufunc) and all(getattr(x, "itemsize", 1) == 1 for x in operands):
        return NotImplemented  # NumPy fits four times as many flags in a vector
    return out if run_formula(function, operands, out) else NotImplemented


def _may_overlap(a: Array, b: Array) -> bool:
    apart = (a.base is None or isinstance(a.base, Block)) and (
        b.base is None or isinstance(b.base, Block)
    )
    return not apart and np.may_share_memory(a, b)
