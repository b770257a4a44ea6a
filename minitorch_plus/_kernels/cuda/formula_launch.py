"""Starts any formula's kernel. All that follows from the arrays' layouts is worked out once."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..allocation import empty
from ..ir import steps_of
from ..ir.formula import ALONG_ROWS
from ..striding import element_steps, merged
from .formula_loops import blanks_of, count_of
from .launch import MOST_THREADS, by_value, function_of, power_of_two, source_text
from .rendering import C_TYPES

PACK = 4  # as in sources/formula.cu
FEWEST_DIMS = 3  # outside the row, so that most layouts share a kernel
ENOUGH_THREADS = 1 << 16  # to keep a GPU's memory busy
ENOUGH_BLOCKS = 1 << 13  # to keep all its processors busy to the end
MOST_ARGUMENT_BYTES = 4096
Layout = tuple[int, Shape, Shape, np.dtype[Any]]  # an array's place, shape, strides and dtype
_NO_NUMBERS = np.empty(0, np.int64)


class FormulaLaunch(NamedTuple):
    """A formula's kernel, for arrays of certain layouts.

    Attributes:
        start: The kernel, with its grid.
        words: Packs the numbers, as the kernel's ``Words``.
        places: Those of the kernel's arrays, in its order.
        totals: For each place that accumulates, what makes memory with a row for each task.
        adding: The launch that adds those rows up.
        source: Gives the CUDA C.
    """

    start: Callable[[tuple[Any, ...]], None]
    layout: Array
    words: Callable[[Array, Sequence[float]], Array]
    places: list[int]
    totals: dict[int, Callable[[], Array]]
    adding: FormulaLaunch | None
    source: Callable[[], str]

    def __call__(
        self, arrays: Sequence[Array | int], numbers: Array = _NO_NUMBERS,
        changing: Sequence[float] = (),
    ) -> None:  # fmt: skip
        """Queues the work on arrays or their addresses, by place. ``numbers`` are the formula's."""
        parts = {place: make() for place, make in self.totals.items()}
        given = [parts[place] if place in parts else arrays[place] for place in self.places]
        self.start((self.layout, self.words(numbers, changing), *given))
        if self.adding:
            self.adding([*parts.values(), *[arrays[place] for place in parts]])


@lru_cache(maxsize=4096)
def prepared(text: str, layouts: tuple[Layout, ...], cupy: Any, gpu: int) -> FormulaLaunch | None:
    """The launch for arrays that broadcast; None if they are empty, or no kernel can take them.

    All the ``layouts`` count toward the shape of the work, even those that the text doesn't use.
    """
    steps = steps_of(text)
    read = {at[0] for name, _, at in steps if name == "load"}
    stored = {at[1] for name, _, at in steps if name == "store"}
    summed = {at[1] for name, _, at in steps if name == "accumulate"}
    used = [x for x in layouts if x[0] in read | stored | summed]
    shape = np.broadcast_shapes((1,), *[x[1] for x in layouts])
    size = math.prod(shape)
    smaller = {x[0] for x in used if math.prod(x[1]) < size}
    shared = {x[0] for x in used if math.prod(x[1][:-1]) < math.prod(shape[:-1])}  # among rows
    if not size or read & stored & shared or any(x[3].name not in C_TYPES for x in used):
        return None
    used.sort(key=lambda x: (x[0] not in stored, x[0] in smaller))  # the first one sets the order
    places = [x[0] for x in used]
    whole_rows = bool(summed or stored & smaller or any(step[0] in ALONG_ROWS for step in steps))
    (length, *along), *outer = _dimensions(shape, used, whole_rows)
    rows, counts = size // length, (count_of(text, "changing"), count_of(text, "number"))
    table = [rows, length, *along, *[dim[0] for dim in outer]]
    table += [step for dim in outer for step in dim[1:]]
    if 8 * (len(table) + sum(counts) + len(used)) > MOST_ARGUMENT_BYTES:
        return None

    moves = dict(zip(places, along, strict=True))
    still = tuple([place for place in places if whole_rows and length > 1 and not moves[place]])
    blanks = blanks_of(text, tuple([(x[0], x[3].name) for x in used]), still, len(outer))
    grid, block = _grid(rows, length, whole_rows, max(map(abs, along)) > 1, bool(summed))
    tasks, vectors = min(grid[0] * block[1], rows), [x for x in used if x[0] in summed]
    return FormulaLaunch(
        partial(function_of(cupy, "formula.formula", "float", blanks, gpu), grid, block),
        by_value(np.array(table, np.int64).tobytes()),
        partial(_words, struct.Struct(f"{counts[0]}d{8 * counts[1]}s"), counts[0]),
        places,
        {x[0]: partial(empty, (tasks, length), x[3], cupy) for x in vectors},
        prepared(*_adding(vectors, tasks, length), cupy, gpu) if summed else None,
        partial(source_text, "formula", "float", blanks),
    )


def _dimensions(shape: Shape, arrays: Sequence[Layout], whole_rows: bool) -> list[list[int]]:
    """For the row, and then the others from the fastest: the size, and each array's step."""
    steps = [element_steps(own, strides, x.itemsize, len(shape)) for _, own, strides, x in arrays]
    dims = merged(shape[:-1] if whole_rows else shape, steps)
    if whole_rows:
        dims.append([shape[-1], *[own[-1] for own in steps]])
    return dims[::-1] + [[1] + [0] * len(arrays)] * (1 + FEWEST_DIMS - len(dims))


def _grid(rows: int, length: int, whole_rows: bool, apart: bool, sums: bool) -> tuple[Shape, Shape]:
    """The blocks, and the threads of each: a team's, and how many teams."""
    team = min(power_of_two(length / PACK), MOST_THREADS)
    if whole_rows:
        # Small teams meet more cheaply. Where a row's elements lie apart, neighbouring threads read
        # neighbouring memory only if they are in different rows.
        fewest = length / 1024 if apart else max(length / (4 * PACK), 8)
        team = min(team, power_of_two(max(fewest, ENOUGH_THREADS / rows)))
    teams = MOST_THREADS // team
    blocks = min(-(-rows // teams), ENOUGH_THREADS // MOST_THREADS if sums else 1 << 30)
    pieces = 1 if whole_rows else min(-(-length // (team * PACK)), -(-ENOUGH_BLOCKS // blocks))
    return (blocks, pieces), (team, teams)


def _adding(vectors: Sequence[Layout], tasks: int, length: int) -> tuple[str, tuple[Layout, ...]]:
    """A formula that sums down the columns of the tasks' totals, and the layouts that it sees."""
    lines, layouts = list[str](), list[Layout]()
    for k, (_, _, strides, kind) in enumerate(vectors):
        target = len(vectors) + k
        lines += f"load {kind} {k}", f"sum {kind} {3 * k}", f"store {kind} {3 * k + 1} {target}"
        layouts.append((k, (length, tasks), (kind.itemsize, length * kind.itemsize), kind))
        layouts.append((target, (length, 1), (strides[-1], 0), kind))
    return "\n".join(lines), tuple(layouts)


def _words(form: struct.Struct, count: int, numbers: Array, changing: Sequence[float]) -> Array:
    return by_value(form.pack(*(changing[:count] or [0.0]), numbers.tobytes()))
