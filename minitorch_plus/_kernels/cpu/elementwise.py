"""Any formula, over arrays of any real dtypes that broadcast.

The innermost dimension is a loop of vectors. An array that is transposed is first copied, which
uses whole cache lines.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import compress
from operator import attrgetter, itemgetter
from types import NoneType
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array
from ..._core.strides import is_dense
from ..allocation import empty_like
from ..block import may_overlap
from ..ir import formula_of, steps_of
from ..ir.formula import is_long
from ..ir.tracing import MOST_CHANGING, changing_places
from ..reference.copying import copy_into
from ..striding import element_steps, merged
from ..threads import get_num_threads
from . import walk
from .formula_loops import APART, WIDEST, effort_of, moves_of, walk_formula
from .language import Double, Int, Ints, OutStridedNumbers as Out, StridedNumbers as In, width
from .language.vectors import vectors_of
from .launching import task_count
from .rendering import read_numbers
from .runtime.kernel import kernel

MOST = 4  # arrays that are written, and arrays that are only read
MOST_LAUNCHES = 4096
SHORTEST_ROW = 4  # on shorter ones, most of each vector would be wasted
_LAYOUT = attrgetter("shape", "strides", "dtype")
_FILLERS = [None, 0.0]  # for the parameters that a formula leaves
launches: dict[tuple[Any, ...], _Launch | None] = {}


@kernel
def _map(
    task: Int, tasks: Int, layout: Ints, words: Ints, y0: Out, y1: Out, y2: Out, y3: Out, x0: In,
    x1: In, x2: In, x3: In, c0: Double, c1: Double, c2: Double, *, text: str,
    arrays: tuple[tuple[int, int, int], ...], registers: int,
) -> None:  # fmt: skip
    """``arrays`` gives each one's place in the formula, its parameter here, and how it moves."""
    given = (y0, y1, y2, y3, x0, x1, x2, x3)
    pointers = {place: given[slot] for place, slot, _ in arrays}
    moves = {place: move for place, _, move in arrays}
    with vectors_of(registers):
        numbers = read_numbers(text, words, (c0, c1, c2))
        walk_formula(task, tasks, layout, pointers, text, moves, numbers)


class _Launch(NamedTuple):
    """How a formula runs on operands of certain layouts. Each is known by its place."""

    start: Callable[..., None]
    pick: Callable[[list[Any]], Any]  # the kernel's other arguments, from the operands and fillers
    first_written: int
    read: list[int]
    transposed: list[int]


def _remembered(key: tuple[Any, ...], make: Callable[..., Any], *arguments: Any) -> Any:
    if key not in launches:
        if len(launches) > MOST_LAUNCHES:
            launches.clear()
        found = launches[key] = make(*arguments)
        return found
    return launches.get(key)


def _with_numbers(function: Callable[..., Any], given: list[Any], layouts: tuple[Any, ...]) -> Any:
    """The launch for these very numbers. Other numbers mostly share its text, and so the rest."""
    if (formula := formula_of(function, given[:-1], given[-1])[0]) is None:
        return None
    changing = tuple([at for at in changing_places(function) if type(given[at]) is float])
    launch = _remembered((formula.text, changing, layouts), _plan, formula.text, changing, given)
    return launch and launch._replace(start=partial(launch.start, formula.numbers))


def _plan(text: str, changing: Sequence[int], given: list[Any]) -> _Launch | None:
    steps = list(steps_of(text))
    written = [at[1] for name, _, at in steps if name == "store"]
    read = [at[0] for name, _, at in steps if name == "load" and at[0] not in written]
    used = [given[place] for place in written + read]
    shape, size = used[0].shape, used[0].size
    if len(written) > MOST or len(read) > MOST or not size:
        return None
    if any(type(x) is not np.ndarray or np.broadcast_shapes(shape, x.shape) != shape for x in used):
        return None
    dims = merged(shape, [element_steps(x.shape, x.strides, x.itemsize, len(shape)) for x in used])
    long = [at for at, dim in enumerate(dims) if dim[0] >= SHORTEST_ROW]
    if across := bool(long) and long[-1] < len(dims) - 1:  # vectors go across short rows
        dims.append(dims.pop(long[-1]))
    length, *inner = dims[-1]
    if (
        len(dims) > walk.DIMS
        or length < min(SHORTEST_ROW, size)
        or (size > 1 and 0 in inner[: len(written)])
    ):
        return None
    moves = moves_of(inner)
    transposed = [
        place
        for k, place in enumerate(written + read)
        if place in read and moves[k] == APART and used[k].shape == shape and is_dense(used[0])
        if not across and len(steps) > 2  # more than a copy
        if any(dim[k + 1] == 1 for dim in dims)
    ]

    places = [*written, *[-2] * (MOST - len(written)), *read, *[-2] * (MOST - len(read))]
    pick = itemgetter(*places, *changing, *[-1] * (MOST_CHANGING - len(changing)))
    slots = [*range(len(written)), *range(MOST, MOST + len(read))]
    registers = min(4 if is_long(text) and "float64" not in text else 2, WIDEST // width())
    tasks = task_count(size * effort_of(text), size)
    head = tasks, walk.describe(dims)
    run = _map.prepared(
        *head, None, *pick([*given, *_FILLERS]), text=text,
        arrays=tuple(zip(written + read, slots, moves, strict=True)),
        registers=registers if length >= 4 * WIDEST and APART not in moves else 1,
    )  # fmt: skip
    return _Launch(partial(run, tasks, *head), pick, written[0], read, transposed)


@lru_cache(maxsize=1024)
def _roles(function: Callable[..., Any], kinds: Sequence[type]) -> tuple[list[bool], list[bool]]:
    """Which operands are arrays, and which are numbers that a launch takes for constants."""
    changing = [at for at in changing_places(function) if kinds[at : at + 1] == (float,)]
    others = [kind not in (np.ndarray, NoneType) for kind in kinds]
    constants = [other and at not in changing for at, other in enumerate(others)]
    return [kind is np.ndarray for kind in kinds], constants


def run_formula(function: Callable[..., Any], operands: Sequence[Any], out: Any = None) -> bool:
    """Calls a function that writes to its operands, or whose result goes to ``out``; if it can."""
    given = [*operands, out]
    kinds = tuple(map(type, given))
    arrays, constants = _roles(function, kinds)
    layouts = width(), get_num_threads(), kinds, *map(_LAYOUT, compress(given, arrays))
    key = function, layouts, *[x or repr(x) for x in compress(given, constants)]  # 0.0 is not -0.0
    launch = launches.get(key) or _remembered(key, _with_numbers, function, given, layouts)
    if launch is None:
        return False
    first = given[launch.first_written]
    for place in launch.read:
        if (x := given[place]) is not first and may_overlap(x, first):
            return False
    if launch.transposed:
        for place in launch.transposed:
            given[place] = copy_into(empty_like(first, given[place].dtype), given[place])
        return run_formula(function, given[:-1], out)
    launch.start(*launch.pick(given + _FILLERS))
    return True


def map_formula(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Any:
    if type(function) is np.ufunc and out.itemsize == getattr(operands[0], "itemsize", 0) == 1:
        return NotImplemented  # NumPy fits four times as many flags in a vector
    return out if run_formula(function, operands, out) else NotImplemented
