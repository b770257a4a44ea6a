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
from ..threads import get_num_threads
from .language import (
    Int,
    Ints,
    OutStridedNumbers,
    Pointer,
    StridedNumbers,
    Value,
    loop,
    select,
    share,
    when,
    width,
)
from .language.trace import I32, I64
from .launching import REALS, strides_of, task_count
from .runtime.kernel import kernel

DIMS = 4
SHORTEST_SHARED_ROW = 16  # of shorter ones, it costs as much to skip one as to follow it
MOVES = ("read", "write")
REDUCTIONS: dict[str, Callable[[Value, Value], Value]] = {
    "add": lambda old, new: old + new,
    "multiply": lambda old, new: old * new,
    "maximum": lambda old, new: select((new > old) | new.is_nan(), new, old),
    "minimum": lambda old, new: select((new < old) | new.is_nan(), new, old),
}


def _nested(layout: Pointer, ranges: Sequence[Any], arrays: list[Pointer]) -> Iterator[Any]:
    """Loops over the dimensions that have a range, and gives where each array is."""
    if not ranges:
        yield arrays
        return
    strides = [layout[1 + k] for k in range(3)]
    for position in loop(*ranges[0]):
        moved = [array + position * stride for array, stride in zip(arrays, strides, strict=True)]
        yield from _nested(layout + 4, ranges[1:], moved)


def _act(action: str, target: Pointer, source: Pointer, count: Value | None) -> None:
    """On one element, or on a row. That ends element by element: a masked store is slow to read."""
    combine = REDUCTIONS.get(action)
    if count is None:
        target[0] = combine(target[0], source[0]) if combine else source[0]
        return
    step = width() if combine else width() * 32 // target.element.width
    whole = count - count % step
    for at in loop(0, whole, step):
        if combine:
            target.store(at, combine(target.load(at), source.load(at)))
        else:
            (target + at).of(I32).store(0, (source + at).of(I32).load(0))
    for at in loop(whole, count):
        _act(action, target + at, source + at, None)


@kernel
def _follow(
    task: Int, target: OutStridedNumbers, source: StridedNumbers, index: StridedNumbers,
    layout: Ints, split: Int, pieces: Int, owners: Int, length: Int, step: Int,
    *, action: str, by_rows: bool, from_end: bool,
) -> None:  # fmt: skip
    """``layout`` has a row for each dimension: its size, and the stride of each array."""
    ranges = []
    for dim in range(DIMS):
        parts = select(split.equals(dim), pieces, 1)
        ranges.append(share(task % parts, parts, layout[4 * dim]))
    low, high = share(task // pieces, owners, length)
    count = layout[4 * (DIMS - 1)] if by_rows else None
    for to, of, at in _nested(layout, ranges[: DIMS - by_rows], [target, source, index]):
        place = at[0].to(I64)
        place = select(place < 0, place + length, place) if from_end else place
        with when((place - low) ^ 1 << 63 < (high - low) ^ 1 << 63):  # as unsigned numbers
            if action == "read":
                _act(action, to, of + place * step, count)
            else:
                _act(action, to + place * step, of, count)


class _Plan(NamedTuple):
    layout: Array
    by_rows: bool
    split: int
    pieces: int
    owners: int


@functools.lru_cache(maxsize=512)
def _plan(shape: Shape, strides: tuple[Shape, ...], writes: bool, threads: int) -> _Plan | None:
    dims: list[list[int]] = []
    for size, *steps in zip(shape, *strides, strict=True):
        if dims and dims[-1][1:] == [step * size for step in steps]:
            dims[-1] = [dims[-1][0] * size, *steps]
        elif size > 1:
            dims.append([size, *steps])
    if len(dims) > DIMS:
        return None
    dims = [[1, 0, 0, 0]] * (DIMS - len(dims)) + dims
    layout, row = np.array(dims, np.int64), dims[-1][0]
    by_rows, tasks = dims[-1][1:] == [1, 1, 0], task_count(math.prod(shape), math.prod(shape))
    # How many pieces each dimension allows. Tasks must not write to the same cache lines.
    room = [size if to else 1 for size, to, _, _ in dims]
    room[-1] = 1 if by_rows else min(room[-1] // 64, threads) if writes else row
    split = max(range(DIMS), key=lambda dim: min(room[dim], tasks))
    if room[split] < threads and writes and by_rows and row >= SHORTEST_SHARED_ROW:
        return _Plan(layout, by_rows, 0, 1, min(tasks, threads))
    return _Plan(layout, by_rows, split, min(room[split], tasks), 1)


def can_do(action: str, dtype: np.dtype[Any]) -> bool:
    """Whether the loop has this action, one of ``MOVES`` or ``REDUCTIONS``, for a dtype."""
    return dtype.itemsize <= 8 if action in MOVES else dtype in REALS or dtype.kind == "i"


def by_elements(action: str, picked: Array, dim: int, index: Array, plain: Array) -> Any:
    """For an index with the shape of ``plain``. It gives the array that it wrote, or declines."""
    strides = strides_of(picked)
    if plain.shape != index.shape or index.ndim != picked.ndim:
        return NotImplemented
    if any(n > picked.shape[d] for d, n in enumerate(index.shape) if d != dim):
        return NotImplemented
    strides[dim] = 0
    return _launch(action, picked, strides, dim, index, strides_of(index), plain, False)


def by_slices(action: str, picked: Array, dim: int, index: Array, plain: Array) -> Any:
    """The same, if ``plain`` is like ``picked[:, :, index]``. An index may count from the end."""
    if plain.shape != picked.shape[:dim] + index.shape + picked.shape[dim + 1 :]:
        return NotImplemented
    strides = strides_of(picked)
    spread = [0] * dim + strides_of(index) + [0] * (picked.ndim - dim - 1)
    strides[dim : dim + 1] = [0] * index.ndim
    return _launch(action, picked, strides, dim, index, spread, plain, True)


def _launch(
    action: str, picked: Array, picked_strides: list[int], dim: int, index: Array,
    index_strides: list[int], plain: Array, from_end: bool,
) -> Any:  # fmt: skip
    if plain.dtype != picked.dtype or not can_do(action, plain.dtype) or index.dtype.kind != "i":
        return NotImplemented
    writes = action != "read"
    sides = [(plain, tuple(strides_of(plain))), (picked, tuple(picked_strides))]
    (target, to), (source, of) = sides[::-1] if writes else sides
    plan = _plan(plain.shape, (to, of, tuple(index_strides)), writes, get_num_threads())
    if plan is None or not (plain.size and picked.size) or index.itemsize < 4:
        return NotImplemented
    if writes and (np.may_share_memory(target, source) or np.may_share_memory(target, index)):
        return NotImplemented
    kind = f"i{plain.itemsize}" if action in MOVES else plain.dtype
    _follow(
        plan.pieces * plan.owners, target.view(kind), source.view(kind), index, plan.layout,
        plan.split, plan.pieces, plan.owners, picked.shape[dim],
        picked.strides[dim] // picked.itemsize,
        action=action, by_rows=plan.by_rows, from_end=from_end,
    )  # fmt: skip
    return target
