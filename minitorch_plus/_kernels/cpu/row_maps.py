"""Any formula along rows: softmax and the norms. Arrays that lie awkwardly are copied first."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..allocation import empty
from ..ir import formula_of, steps_of
from ..ir.formula import is_long
from ..reference.copying import copy, copy_into
from ..reference.summation import LONGEST_PLAIN_SUM, sum_axes
from ..striding import element_steps, merged
from ..threads import get_num_threads
from . import columns, walk
from .formula_columns import TALLEST, walk_columns
from .formula_loops import IN_A_ROW, LONGEST_ROW, MOST_KEPT, STILL, WIDEST, walk_formula
from .gemm import add_parts
from .language import Int, Ints, OutStridedNumbers as Out, StridedNumbers as In, width
from .language.vectors import vectors_of
from .launching import task_count
from .rendering import read_numbers
from .runtime.host import SCRATCH_BYTES
from .runtime.kernel import kernel

MOST_WRITTEN, MOST_READ = 3, 5
FEWEST_COLUMNS = 8  # fewer are better copied into rows
Layout = tuple[Shape, Shape, np.dtype[Any]]


@kernel
def _rows(
    task: Int, tasks: Int, layout: Ints, words: Ints, y0: Out, y1: Out, y2: Out, x0: In, x1: In,
    x2: In, x3: In, x4: In, *, text: str, arrays: tuple[tuple[int, int, int], ...], registers: int,
    most_kept: int, down: bool,
) -> None:  # fmt: skip
    """``arrays`` gives each one's place in the formula, its parameter here, and how it moves."""
    given = (y0, y1, y2, x0, x1, x2, x3, x4)
    pointers = {place: given[slot] for place, slot, _ in arrays}
    with vectors_of(registers):
        numbers = read_numbers(text, words, ())
        if down:
            walk_columns(task, tasks, layout, pointers, text, numbers)
        else:
            moves = {place: move for place, _, move in arrays}
            walk_formula(task, tasks, layout, pointers, text, moves, numbers, most_kept)


class _Launch(NamedTuple):
    """How a formula runs on operands of certain layouts. Each is known by its place."""

    tasks: int
    layout: Array
    places: list[int | None]  # for each of the kernel's arrays
    totals: list[int]  # those that accumulate, if each of several tasks needs a row of its own
    constants: dict[str, Any]


def map_rows(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Any:
    if (formula := formula_of(function, operands, out)[0]) is None:
        return NotImplemented
    given = [*operands, out]
    layouts = [(x.shape, x.strides, x.dtype) if type(x) is np.ndarray else None for x in given]
    launch = _prepared(formula.text, tuple(layouts), get_num_threads(), width())
    if launch is None:
        return NotImplemented
    if not isinstance(launch, _Launch):
        rows = [copy(x) if place in launch else x for place, x in enumerate(operands)]
        target = empty(out.shape, out.dtype) if len(operands) in launch else out
        found = map_rows(target, function, rows)
        return found if found is NotImplemented or target is out else copy_into(out, target)
    for place in launch.totals:
        given[place] = empty((launch.tasks, out.shape[-1]), given[place].dtype)
    arrays = [None if place is None else given[place] for place in launch.places]
    _rows(launch.tasks, launch.tasks, launch.layout, formula.numbers, *arrays, **launch.constants)
    for place in launch.totals:
        many = launch.tasks > LONGEST_PLAIN_SUM  # which must be added in float64
        add_parts(sum_axes(given[place], (0,), True) if many else given[place], operands[place])
    return out


@functools.lru_cache(maxsize=1024)
def _prepared(
    text: str, layouts: tuple[Layout | None, ...], threads: int, lanes: int
) -> _Launch | list[int] | None:
    """The launch; or else the places of the arrays that must first be made row-major."""
    steps = steps_of(text)
    totals = [at[1] for name, _, at in steps if name == "accumulate"]
    written = [at[1] for name, _, at in steps if name == "store"][::-1] + totals
    read = [at[0] for name, _, at in steps if name == "load" and at[0] not in written]
    used = {place: x for place in written + read if (x := layouts[place])}
    shape = np.broadcast_shapes(*[x[0] for x in used.values()])
    rows, length = math.prod(shape[:-1]), shape[-1]
    strides = [element_steps(*x[:2], x[2].itemsize, len(shape)) for x in used.values()]
    outer, along = merged(shape[:-1], strides), [own[-1] for own in strides]
    if (
        len(written) > MOST_WRITTEN
        or len(read) > MOST_READ
        or len(outer) >= walk.DIMS
        or 0 in shape
    ):
        return None

    awkward = [p for p, step in zip(used, along, strict=True) if step != 1 and used[p][0][-1] > 1]
    down = bool(awkward) and 0 not in along and _are_columns(outer[-1], length)
    if awkward and not down:
        return awkward
    filler = [[1] + [0] * len(used)] * (walk.DIMS - 1 - len(outer))
    dims = [[length, *along], *filler, *outer] if down else [*outer, [length, *along]]

    effort = 4 if is_long(text) else 2
    tasks = task_count(effort * rows * length, rows // WIDEST if down else rows)
    tasks = columns.totals_shape(1, rows, length, 1)[1] if totals else tasks
    moves = [STILL if length > 1 and not step else IN_A_ROW for step in along]
    slots = [*range(len(written)), *range(MOST_WRITTEN, MOST_WRITTEN + len(read))]
    constants = {
        "text": text,
        "arrays": tuple(zip(used, slots, moves, strict=True)),
        "registers": 2 if dims[-1][0] >= 4 * lanes and "float64" not in text else 1,
        "most_kept": _most_kept(length),
        "down": down,
    }
    by_slot = dict(zip(slots, used, strict=True))
    places = [by_slot.get(slot) for slot in range(MOST_WRITTEN + MOST_READ)]
    return _Launch(tasks, walk.describe(dims), places, totals if tasks > 1 else [], constants)


def _are_columns(fastest: list[int], length: int) -> bool:
    """Whether enough rows lie side by side in every array, given the fastest other dimension."""
    count, *steps = fastest
    return set(steps) == {1} and count >= FEWEST_COLUMNS and length <= TALLEST


def _most_kept(length: int) -> int:
    """How many of a row's lines the scratch memory holds."""
    return MOST_KEPT if length <= LONGEST_ROW else int(8 * (length + WIDEST) <= SCRATCH_BYTES)
