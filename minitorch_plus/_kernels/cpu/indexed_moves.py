"""One loop for every read, write and reduction at indices along a dimension.

It visits each element of a *plain* array, in row-major order, together with its index and the
element of the *picked* array that the index names. All three are found by strides, so an index
for a whole slice is just one that is broadcast. An index that is out of range is never followed.

Tasks share out one dimension. If they write, it is one that keeps them apart; failing that, each
passes over all the indices and follows those in its own range. So an element always meets its
values in the order of the indices.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..rehearsal import rehearsed
from ..steps import constant_table
from ..threads import get_num_threads
from .language import (
    Int,
    Ints,
    OutStridedNumbers,
    Pointer,
    StridedNumbers,
    Value,
    Variable,
    constant,
    loop,
    minimum,
    scratch,
    select,
    share,
    unrolled,
    when,
    width,
)
from .language.trace import F32, F64, I32, I64
from .launching import REALS, task_count
from .runtime.kernel import kernel

DIMS = 4
SHORTEST_SHARED_ROW = 16  # of shorter ones, it costs as much to skip one as to follow it
LONGEST_SHORT_ROW = 4
BATCH, AHEAD, LINES_AHEAD = 512, 8, 4  # rows, rows, and cache lines of each
MOVES = ("read", "write")
REDUCTIONS: dict[str, Callable[[Value, Value], Value]] = {
    "add": lambda old, new: old + new,
    "multiply": lambda old, new: old * new,
    "maximum": lambda old, new: select((new > old) | new.is_nan(), new, old),
    "minimum": lambda old, new: select((new < old) | new.is_nan(), new, old),
}


def _nested(
    layout: Pointer, ranges: Sequence[Any], arrays: list[Pointer], known: Sequence[int] | None
) -> Iterator[list[Pointer]]:
    """Loops over each range, and gives where each array is. The last strides may be ``known``."""
    (start, stop), *inner = ranges
    fixed = known if known and not inner else None
    strides: Sequence[Any] = fixed or [layout[1 + k] for k in range(3)]
    arrays = [array + start * stride for array, stride in zip(arrays, strides, strict=True)]
    for position in unrolled(stop - start, 4) if fixed else loop(stop - start):
        moved = [array + position * stride for array, stride in zip(arrays, strides, strict=True)]
        yield from _nested(layout + 4, inner, moved, known) if inner else [moved]


def _act(action: str, target: Pointer, source: Pointer, count: Value | int) -> None:
    """On a row. A long one ends element by element: a masked store is slow to read."""
    combine = REDUCTIONS.get(action)
    if isinstance(count, int):
        row = [combine(target[k], source[k]) if combine else source[k] for k in range(count)]
        for k, element in enumerate(row):
            target[k] = element
        return
    step = width() if combine else width() * 32 // target.element.width
    whole = count - count % step
    for at in loop(0, whole, step):
        if combine:
            target.store(at, combine(target.load(at), source.load(at)))
        else:
            (target + at).of(I32).store(0, (source + at).of(I32).load(0))
    for at in loop(whole, count):
        _act(action, target + at, source + at, 1)


@kernel
def _follow(
    task: Int, target: OutStridedNumbers, source: StridedNumbers, index: StridedNumbers,
    layout: Ints, split: Int, pieces: Int, owners: Int, length: Int, step: Int,
    *, action: str, pattern: str, short: int, from_end: bool,
) -> None:  # fmt: skip
    """``layout`` has a row for each dimension: its size, and the stride of each array.

    In the pattern "rows", an index names a run of elements, whose length is fixed if it is
    ``short``. In "dense", indices that lie side by side name elements of one run.
    """
    ranges = []
    for dim in range(DIMS - (pattern == "rows")):
        parts = select(split.equals(dim), pieces, 1)
        ranges.append(share(task % parts, parts, layout[4 * dim]))
    low, high, known = constant(0), length, None
    count: Value | int = 1
    if pattern == "rows":
        (low, high), count = share(task // pieces, owners, length), short or layout[4 * (DIMS - 1)]
    elif pattern == "dense":
        step, known = constant(1), _dense_strides(action)

    def moves() -> Iterator[tuple[Value, Pointer, Pointer]]:
        for to, of, at in _nested(layout, ranges, [target, source, index], known):
            place = at[0].to(I64)
            place = select(place < 0, place + length, place) if from_end else place
            wanted = (place - low) ^ 1 << 63 < (high - low) ^ 1 << 63  # as unsigned numbers
            if action == "read":
                yield wanted, to, of + place * step
            else:
                yield wanted, to + place * step, of

    if isinstance(count, Value) and action != "read":  # reads skip nothing, and overlap anyway
        _in_batches(action, moves(), target, source, count)
        return
    for wanted, to, of in moves():
        with when(wanted):
            _act(action, to, of, count)


def _in_batches(
    action: str, moves: Iterator[tuple[Value, Pointer, Pointer]], target: Pointer, source: Pointer,
    count: Value,
) -> None:  # fmt: skip
    """Lists the wanted rows first, with no branch to guess, so each can be asked for in advance."""
    listed, waiting = scratch(I64), Variable(0)
    size = {F32: 4, F64: 8}.get(target.element) or target.element.width // 8

    def finish() -> None:
        for entry in loop(0, waiting.value, 2):
            for side, array in enumerate((target, source)):
                later = array + listed[minimum(entry + 2 * AHEAD, waiting.value - 2) + side]
                for line in range(LINES_AHEAD):
                    later.prefetch(minimum(line * 64 // size, count - 1))
            _act(action, target + listed[entry], source + listed[entry + 1], count)
        waiting.value = 0

    for wanted, to, of in moves:
        listed[waiting.value] = (to.address - target.address) // size
        listed[waiting.value + 1] = (of.address - source.address) // size
        waiting.value += select(wanted, 2, 0)
        with when(waiting.value.equals(2 * BATCH)):
            finish()
    finish()


def _dense_strides(action: str) -> list[int]:
    return [1, 0, 1] if action == "read" else [0, 1, 1]


def can_do(action: str, dtype: np.dtype[Any]) -> bool:
    """Whether the loop has this action, one of ``MOVES`` or ``REDUCTIONS``, for a dtype."""
    return dtype.itemsize <= 8 if action in MOVES else dtype in REALS or dtype.kind == "i"


class _Form(NamedTuple):
    """All that a plan needs to know of an array."""

    shape: Shape
    strides: Shape
    dtype: np.dtype[Any]

    def steps(self) -> list[int]:
        return [stride // self.dtype.itemsize for stride in self.strides]


def _dimensions(
    writes: bool, slices: bool, dim: int, picked: _Form, index: _Form, plain: _Form
) -> list[list[int]] | None:
    """The size of each, and the target's, source's and index's strides; if the shapes agree."""
    if slices:
        fits = plain.shape == picked.shape[:dim] + index.shape + picked.shape[dim + 1 :]
        of_index = [0] * dim + index.steps() + [0] * (len(picked.shape) - dim - 1)
    else:
        fits = plain.shape == index.shape and len(index.shape) == len(picked.shape)
        fits = fits and all(n <= picked.shape[d] for d, n in enumerate(index.shape) if d != dim)
        of_index = index.steps()
    if not fits or 0 in plain.shape + picked.shape:
        return None
    of_picked = picked.steps()
    of_picked[dim : dim + 1] = [0] * (len(index.shape) if slices else 1)
    sides = (of_picked, plain.steps()) if writes else (plain.steps(), of_picked)
    dims: list[list[int]] = []
    for size, *steps in zip(plain.shape, *sides, of_index, strict=True):
        if dims and dims[-1][1:] == [step * size for step in steps]:
            dims[-1] = [dims[-1][0] * size, *steps]
        elif size > 1:
            dims.append([size, *steps])
    return [[1, 0, 0, 0]] * (DIMS - len(dims)) + dims if len(dims) <= DIMS else None


def _division(dims: list[list[int]], writes: bool, rows: bool, threads: int) -> Shape:
    """Which dimension is shared out, in how many pieces; and how many ranges of indices are."""
    size, row = math.prod([dim[0] for dim in dims]), dims[-1][0]
    tasks = task_count(size, size)
    # How many pieces each dimension allows. Tasks should not write to the same cache lines.
    room = [count if to else 1 for count, to, _, _ in dims]
    room[-1] = 1 if rows else max(min(room[-1] // 64, threads), 1) if writes else row
    split = max(range(DIMS), key=lambda dim: min(room[dim], tasks))
    if room[split] < threads and writes and rows and row >= SHORTEST_SHARED_ROW:
        return 0, 1, min(tasks, threads)
    return split, min(room[split], tasks), 1


@functools.lru_cache(maxsize=512)
def _plan(action: str, slices: bool, dim: int, threads: int, *forms: Any) -> Any:
    """The number of tasks, the dtype to move, and the constants and the last arguments."""
    (picked, index, plain), writes = map(_Form._make, forms), action != "read"
    kind, dims = plain.dtype, _dimensions(writes, slices, dim, picked, index, plain)
    if (
        not dims
        or kind != picked.dtype
        or not can_do(action, kind)
        or index.dtype.char not in "ilq"
    ):
        return None
    last, step = dims[-1][1:], picked.steps()[dim]
    dense = last == _dense_strides(action) and step == 1
    pattern = "rows" if last == [1, 1, 0] else "dense" if dense else "any"
    split, pieces, owners = _division(dims, writes, pattern == "rows", threads)
    arguments = constant_table(dims), split, pieces, owners, picked.shape[dim], step
    moved = np.dtype(f"i{kind.itemsize}") if action in MOVES else kind
    short = dims[-1][0] if pattern == "rows" and dims[-1][0] <= LONGEST_SHORT_ROW else 0
    return pieces * owners, moved, {"pattern": pattern, "short": short}, arguments


@rehearsed
def follow(picked: Array, dim: int, index: Array, plain: Array, action: str, slices: bool) -> Any:
    """Gives the array that it wrote to, or declines.

    ``plain`` has the shape of ``index``. With ``slices``, it is like ``picked[:, :, index]``
    instead, and an index may count from the end.
    """
    forms = [(x.shape, x.strides, x.dtype) for x in (picked, index, plain)]
    if (plan := _plan(action, slices, dim, get_num_threads(), *forms)) is None:
        return NotImplemented
    target, source = (plain, picked) if action == "read" else (picked, plain)
    if target is picked and (
        np.may_share_memory(target, source) or np.may_share_memory(target, index)
    ):
        return NotImplemented
    tasks, kind, constants, arguments = plan
    arrays = target.view(kind), source.view(kind), index
    _follow(tasks, *arrays, *arguments, action=action, **constants, from_end=slices)
    return target
