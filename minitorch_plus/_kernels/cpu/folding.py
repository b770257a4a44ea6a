"""Two kernels that run every ``Fold``: one along rows, and one down columns.

Axes that are neighbours in memory make an array (sets, length, count), to be reduced along its
middle. If ``count`` is 1 those are rows, and a vector of running results stays in a register.
Otherwise a task streams down a strip of columns, whose results stay in the cache. A length is cut
into pieces to give every thread work, or to keep the rounding error small; NumPy joins those.
"""

from __future__ import annotations

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from ..._core import Array, Shape
from ..._core.strides import inverse_permutation, span
from ..allocation import empty
from ..rehearsal import rehearsed
from ..steps import as_step
from ..widening import wide
from .columns import LONGEST_BLOCK
from .fold import Fold
from .language import (
    Int,
    Numbers,
    OutNumbers,
    Pointer,
    Value,
    Variable,
    either,
    lane_numbers,
    lanes,
    loop,
    minimum,
    scratch,
    select,
    share,
    splat,
    width,
)
from .language.trace import F64, I64
from .language.vectors import lane_fold
from .launching import packed, reals, task_count
from .rows import RUN, TOGETHER, bunches
from .runtime.kernel import kernel

SMALL = 1 << 9  # NumPy is quicker on fewer elements
STRIP, SHORT_ROW = 1024, 64  # columns
FEW_PIECES = 16  # more are added in float64
INT64 = np.dtype(np.int64)
INTEGERS = frozenset(map(np.dtype, (np.bool_, np.uint8, np.int16, np.int32, np.int64)))


def _fold_row(
    fold: Fold, row: Pointer, centre: Value, start: Value, stop: Value, number: Any,
    short: bool,
) -> Value:  # fmt: skip
    def term(at: Value, mask: Value | None) -> Value:
        value = fold.term(row.load(at, mask).to(centre.type), centre, lane_numbers().to(I64) + at)
        return value if mask is None else select(mask, value, fold.identity(number))

    if short:  # the loops below would take longer to start than this takes
        running = Variable(splat(fold.identity(number)))
        for at, mask in lanes(start, stop):
            running.value = fold.join(term(at, mask), running.value)
        return lane_fold(running.value, fold.join)
    total = Variable(fold.identity(I64 if number == I64 else F64))
    for first in loop(start, stop, RUN):
        running = Variable(splat(fold.identity(number)))
        for bunch in bunches(first, minimum(first + RUN, stop), TOGETHER):
            terms = [term(at, mask) for at, mask in bunch]
            running.value = functools.reduce(fold.join, [*terms, running.value])
        total.value = fold.join(total.value, lane_fold(running.value, fold.join))
    return total.value


@kernel
def fold_rows(
    task: Int, tasks: Int, x: Numbers, centres: Numbers, out: OutNumbers, rows: Int, length: Int,
    pieces: Int, *, fold: Fold, centred: bool,
) -> None:  # fmt: skip
    """The result is (rows, pieces). The tasks are a multiple of the pieces."""
    piece = task % pieces
    start, stop = share(piece, pieces, length)
    for short in either(length <= SHORT_ROW):
        for r in loop(*share(task // pieces, tasks // pieces, rows)):
            centre, row = centres[r] if centred else fold.identity(out.number), x + r * length
            out[r * pieces + piece] = _fold_row(fold, row, centre, start, stop, out.number, short)


def _fold_strip(
    fold: Fold, x: Pointer, centres: Pointer | None, out: Pointer, start: Value, stop: Value,
    columns: Value, pitch: Value,
) -> None:  # fmt: skip
    def term(row: Value, at: Value, mask: Value | None) -> Value:
        centre = centres and centres.load(at, mask)
        return fold.term(x.load(row * pitch + at, mask).to((centres or out).number), centre, row)

    running, whole = scratch(out.number), stop - (stop - start) % TOGETHER
    for at in loop(0, columns, width()):
        running.store(at, fold.identity(out.number))
    for first, last, step in ((start, whole, TOGETHER), (whole, stop, 1)):
        for row in loop(first, last, step):
            for at, mask in lanes(columns):
                terms = [term(row + k, at, mask) for k in range(step)]
                running.store(at, functools.reduce(fold.join, [*terms, running.load(at)]))
    for at, mask in lanes(columns):
        out.store(at, running.load(at), mask)


@kernel
def _fold_columns(
    task: Int, tasks: Int, x: Numbers, centres: Numbers, out: OutNumbers, sets: Int, length: Int,
    count: Int, pieces: Int, *, fold: Fold, centred: bool,
) -> None:  # fmt: skip
    """The result is (sets, pieces, count)."""
    strips = (count + (STRIP - 1)) // STRIP
    for unit in loop(*share(task, tasks, sets * pieces * strips)):
        block, left = unit // strips, unit % strips * STRIP
        s, rows = block // pieces, share(block % pieces, pieces, length)
        own = centres + (s * count + left) if centred else None
        source, target = x + (s * length * count + left), out + (block * count + left)
        _fold_strip(fold, source, own, target, *rows, minimum(count - left, STRIP), count)


class _Layout(NamedTuple):
    """How an array lies, around the innermost run of the axes to reduce.

    Attributes:
        order: The dimensions, from the slowest to the fastest; ``back`` undoes that.
        sizes: The elements before the run, in it and after it.
        folded: The shape in that order, once the run is reduced.
        rest: The axes that are then left to reduce.
        shape: That of the result, without the axes.
    """

    order: Shape
    back: Shape
    sizes: tuple[int, int, int]
    folded: Shape
    rest: Shape
    shape: Shape


@functools.lru_cache(maxsize=512)
def _layout(shape: Shape, strides: Shape, itemsize: int, axes: Shape) -> _Layout | None:
    """None if there is nothing to reduce, or if a dense copy would be larger than the array."""
    order = tuple(sorted(range(len(shape)), key=strides.__getitem__, reverse=True))
    sizes = [shape[dim] for dim in order]
    reduced = [place for place, dim in enumerate(order) if dim in axes and shape[dim] > 1]
    if not reduced or span(shape, strides, itemsize) < math.prod(shape) * itemsize:
        return None
    start = stop = reduced[-1] + 1
    while start and (order[start - 1] in axes or sizes[start - 1] == 1):
        start -= 1
    return _Layout(
        order,
        inverse_permutation(order),
        (math.prod(sizes[:start]), math.prod(sizes[start:stop]), math.prod(sizes[stop:])),
        (*sizes[:start], *[1] * (stop - start), *sizes[stop:]),
        tuple(order[place] for place in reduced if place < start),
        tuple(size for dim, size in enumerate(shape) if dim not in axes),
    )


def foldable(x: Array, axes: Shape) -> bool:
    """Whether ``fold`` takes this array, and is worth it."""
    if x.size < SMALL or not (reals(x) or x.dtype in INTEGERS):
        return False
    return _layout(x.shape, x.strides, x.itemsize, axes) is not None


@rehearsed
def fold(
    what: Fold,
    x: Array,
    axes: Shape,
    keepdims: bool,
    centres: Array | None = None,
    dtype: Any = None,
    /,
) -> Array:
    """Reduces an array that is ``foldable``. The ``centres`` have a result's shape, axes kept.

    The terms are worked out in the dtype of the centres, if there are any, and else in that of the
    result. By default that is float32 for 16-bit floats, and int64 for integers.
    """
    layout: Any = _layout(x.shape, x.strides, x.itemsize, axes)
    in_order, (sets, length, count) = x.flags.c_contiguous, layout.sizes
    dense = x if in_order else packed(x.transpose(layout.order))
    if centres is not None:
        centres = centres.transpose(layout.order)
        centres = packed(np.broadcast_to(centres, layout.folded) if layout.rest else centres)
    dtype = dtype or (INT64 if x.dtype in INTEGERS else wide(x.dtype))
    tasks, constants = task_count(x.size, x.size), {"fold": what, "centred": centres is not None}
    if count == 1:
        pieces = tasks if sets < tasks else 1
        out = empty((sets, pieces), dtype)
        fold_rows(tasks, tasks, dense, centres, out, sets, length, pieces, **constants)
    else:
        for_threads = -(-tasks // (sets * -(-count // STRIP)))
        pieces = min(max(-(-length // LONGEST_BLOCK), for_threads), length)
        out = empty((sets, pieces, count), dtype)
        _fold_columns(tasks, tasks, dense, centres, out, *layout.sizes, pieces, **constants)
    result = out
    if count > 1 and 1 < pieces <= FEW_PIECES:  # by a launch, which a script need not wait for
        result, plain = empty((sets, 1, count), dtype), Fold(what.ufunc)
        _fold_columns(1, 1, out, None, result, sets, pieces, count, 1, fold=plain, centred=False)
    elif pieces > 1:
        result = as_step(_joined, what, out, (1,), pieces)
    if in_order and not (keepdims or layout.rest):
        return result.reshape(layout.shape)
    result = result.reshape(layout.folded).transpose(layout.back)
    if layout.rest:
        pieces = result.size // math.prod(layout.shape)
        result = as_step(_joined, what, result, layout.rest, pieces)
    return result if keepdims else result.reshape(layout.shape)


def _joined(what: Fold, parts: Array, axes: Shape, pieces: int) -> Array:
    if pieces <= FEW_PIECES or parts.dtype != np.float32:
        return what.ufunc.reduce(parts, axes, keepdims=True)
    return what.ufunc.reduce(parts, axes, np.float64, keepdims=True).astype(np.float32)
