"""Attention in blocks of scores that never leave the cache.

A task takes one head. For each block of keys, it packs them once and passes the queries over
them. Forward, each row keeps its largest score and its total so far, and rescales its output when
a larger score comes. Backward, the weights are recomputed from the log-sum-exp.

In decoding, a head has so few queries that packing does not pay. Keys and values are then read
where they lie, by ``gemv``'s loops, and a task takes several of the heads that share them.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._core.strides import without_repeats
from ..allocation import LINE, empty, empty_like
from ..reference.attention import COARSE, group_sums
from ..reference.copying import cast
from ..steps import constant_table, usually
from ..table_cache import remembered
from ..threads import get_num_threads
from .gemv import combine_rows, dot_columns, tile_height
from .language import (
    Bytes,
    Float,
    Floats,
    Int,
    Ints,
    OutFloats,
    OutStrided,
    OutStridedNumbers,
    Pointer,
    StridedNumbers,
    Value,
    Variable,
    constant,
    functions as fn,
    lane_sum,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    share,
    splat,
    when,
    width,
)
from .language.vectors import lane_fold
from .launching import FLOAT32, floats, new, packed, reals, whole_lines
from .matrix import Matrix, copy_row, multiply
from .rows import row_sum
from .runtime.kernel import kernel
from .tile import ROWS

KEYS, QUERIES = 256, 16 * ROWS  # in a block
PITCH = KEYS + 16  # of a block of scores: not a power of two, so its columns don't collide
MOST_FEATURES = 256
PACKED_KEYS, PACKED_QUERIES = (KEYS + 64) * (MOST_FEATURES + 64), QUERIES * (MOST_FEATURES + 64)
MOST_ROWS = 8 * QUERIES  # of a forward task, which keeps them and their outputs in its scratch
FEW_QUERIES = 16
# `sizes` holds these, and then the strides by batch, head and row of each array.
HEADS, GROUP, LENGTH, SOURCES, FEATURES, VALUES, CAUSAL, STRIDES = range(8)


def _matrix(array: Pointer, index: int, batch: Value, head: Value, sizes: Pointer) -> Matrix:
    """One head of the array that has this place in ``sizes``."""
    steps = sizes + (STRIDES + 3 * index)
    return Matrix(array + (batch * steps[0] + head * steps[1]), steps[2])


def _head(batch: Value, head: Value, sizes: Pointer, *arrays: Pointer) -> list[Matrix]:
    """One query head's matrices. The second and third, key and value, serve a group of heads."""
    return [
        _matrix(array, index, batch, head // sizes[GROUP] if index in (1, 2) else head, sizes)
        for index, array in enumerate(arrays)
    ]


def _query_blocks(
    sizes: Pointer, start: Value, stop: Value, left: Value, keys: Value
) -> Iterator[tuple[Value, Value, Value]]:
    """The first row and the height of each block that sees these keys, and how many it sees."""
    causal = sizes[CAUSAL].differs(0)
    for top in loop(select(causal, maximum(start, left), start), stop, QUERIES):
        rows = minimum(QUERIES, stop - top)
        yield top, rows, select(causal, minimum(keys, top + rows - left), keys)


def _finish_scores(
    scores: Pointer, row: Value, left: Value, seen: Value, sizes: Pointer, scale: Value,
    mask: Pointer | None,
) -> Value:  # fmt: skip
    """Scales one row of a block, applies its row of the mask, and gives each lane's largest."""
    best = Variable(splat(-math.inf))
    visible = select(sizes[CAUSAL].differs(0), minimum(row + 1 - left, seen), seen)
    for at, tail in lanes(visible):
        value = scores.load(at) * scale
        if mask is not None:
            term = mask.load(left + at, tail)
            value += term if term.is_float else select(term.differs(0), 0.0, -math.inf)
        scores.store(at, value)
        best.value = maximum(best.value, value if tail is None else select(tail, value, -math.inf))
    for at in loop(visible, seen, width()):
        scores.store(at, -math.inf)
    return best.value


def _dropped(
    value: Value, keep: Pointer | None, at: Value, tail: Value | None, boost: Value
) -> Value:
    return (
        value * boost
        if keep is None
        else value * select(keep.load(at, tail).differs(0), boost, 0.0)
    )


def _clear(matrix: Matrix, start: Value | int, stop: Value, columns: Value) -> None:
    for row in loop(start, stop):
        matrix.row(row).clear(columns)


def _scale_row(target: Pointer, source: Pointer, length: Value, factor: Value) -> None:
    for at, tail in lanes(length):
        target.store(at, source.load(at, tail) * factor, tail)


@kernel
def _forward(
    task: Int, sizes: Ints, q: StridedNumbers, k: StridedNumbers, v: StridedNumbers,
    mask: StridedNumbers, out: OutStridedNumbers, keep: Bytes, logsumexp: OutFloats, together: Int,
    pieces: Int, boost: Float, scale: Float, *, masks: bool, drops: bool, height: int,
) -> None:  # fmt: skip
    """A task takes one of the ``pieces`` of the rows of ``together`` heads, laid end to end.

    ``height`` is that of ``gemv``'s tiles, or 0 to pack. Causal heads can't be together.
    """
    length, sources, features, values = (sizes[i] for i in (LENGTH, SOURCES, FEATURES, VALUES))
    number, (start, stop) = (
        task // pieces * together,
        share(task % pieces, pieces, together * length),
    )
    queries, keys, contents, bias, result = _head(
        number // sizes[HEADS], number % sizes[HEADS], sizes, q, k, v, mask, out
    )

    def row_of(matrix: Matrix, index: int, row: Value) -> Pointer:
        return matrix.row(row % length) + row // length * sizes[STRIDES + 3 * index + 1]

    packed_keys, packed_values, peaks = (scratch() + n * PACKED_KEYS for n in range(3))
    totals, shifts, shrinks = peaks + MOST_ROWS, peaks + 2 * MOST_ROWS, peaks + 3 * MOST_ROWS
    scores = Matrix(shrinks + MOST_ROWS, PITCH)
    asking = Matrix(scores.row(QUERIES), whole_lines(features))
    mixed = Matrix(asking.row(stop - start), whole_lines(values))
    # These four are indexed by the numbers of the task's rows.
    peaks, totals, asking, mixed = (
        peaks + -start,
        totals + -start,
        asking.below(-start),
        mixed.below(-start),
    )
    for row in loop(start, stop):
        peaks[row], totals[row] = -math.inf, 0.0
        copy_row(asking.row(row), row_of(queries, 0, row), features)
    mixed.row(start).clear((stop - start + height) * mixed.row_step)
    for left in loop(0, select(sizes[CAUSAL].differs(0), minimum(stop, sources), sources), KEYS):
        count = minimum(KEYS, sources - left)
        if not height:
            keys.below(left).pack_transposed(packed_keys, count, features)
            contents.below(left).pack(packed_values, count, values)
        for top, rows, seen in _query_blocks(sizes, start, stop, left, count):
            if height:
                _clear(scores, 0, rows + height - 1, minimum(seen + LINE, PITCH))
                dot_columns(
                    scores, asking.below(top), keys.below(left), rows, seen, features, height
                )
            else:
                multiply(scores, asking.below(top), packed_keys, rows, seen, features)
            # Three short loops, since in one each row would wait on a long chain of scalars.
            for i in loop(rows):
                terms = row_of(bias, 3, top + i) if masks else None
                best = _finish_scores(scores.row(i), top + i, left, seen, sizes, scale, terms)
                shifts[i] = lane_fold(best, maximum)
            for i, tail in lanes(rows):
                earlier = peaks.load(top + i, tail)
                peak = maximum(earlier, shifts.load(i))
                shift = select(peak.equals(-math.inf), 0.0, peak)
                peaks.store(top + i, peak, tail)
                shifts.store(i, shift)
                shrinks.store(i, fn.exp_of_negative(earlier - shift))
            for i in loop(rows):
                row = top + i
                kept = keep + ((number * length + row) * sources + left) if drops else None
                total = _weigh(scores.row(i), seen, shifts[i], kept, boost)
                totals[row] = totals[row] * shrinks[i] + total
                with when(left > 0):
                    _scale_row(mixed.row(row), mixed.row(row), values, shrinks[i])
            if height:
                combine_rows(
                    mixed.below(top), scores, contents.below(left), rows, values, seen, height
                )
            else:
                multiply(mixed.below(top), scores, packed_values, rows, values, seen, True, count)
    for row, tail in lanes(start, stop):
        total = totals.load(row, tail)
        blind = total.equals(0.0)  # it has no key to attend to
        found = select(blind, 0.0, peaks.load(row, tail) + fn.log(total))
        logsumexp.store(number * length + row, found, tail)
        totals.store(row, select(blind, 1.0, 1.0 / total), tail)
    for row in loop(start, stop):
        _scale_row(row_of(result, 4, row), mixed.row(row), values, totals[row])


def _weigh(line: Pointer, seen: Value, shift: Value, keep: Pointer | None, boost: Value) -> Value:
    """Turns a row of scores into weights, and gives their total before dropout."""
    total = Variable(splat(0.0))
    for at, tail in lanes(seen):
        weight = fn.exp_of_negative(line.load(at) - shift)
        line.store(at, _dropped(weight, keep, at, tail, boost))
        total.value += weight if tail is None else select(tail, weight, 0.0)
    return lane_sum(total.value)


@kernel
def _backward(
    task: Int, sizes: Ints, q: StridedNumbers, k: StridedNumbers, v: StridedNumbers,
    mask: StridedNumbers, out: StridedNumbers, grad: StridedNumbers, grad_q: OutStrided,
    grad_k: OutStridedNumbers, grad_v: OutStridedNumbers, keep: Bytes, logsumexp: Floats,
    grad_logsumexp: Floats, together: Int, boost: Float, scale: Float, *, masks: bool, drops: bool,
) -> None:  # fmt: skip
    """A task takes ``together`` heads that share their keys, and fills one head of ``grad_k``."""
    length, sources, features, values = (sizes[i] for i in (LENGTH, SOURCES, FEATURES, VALUES))
    batch, first = task * together // sizes[HEADS], task * together % sizes[HEADS]
    _, keys, contents = _head(batch, first, sizes, q, k, v)
    to_k, to_v = (
        _matrix(x, 7 + n, batch, first // together, sizes) for n, x in enumerate((grad_k, grad_v))
    )
    keys_across, values_across, keys_down, block = (scratch() + n * PACKED_KEYS for n in range(4))
    weights = Matrix(block + PACKED_QUERIES, PITCH)
    slopes = weights.below(QUERIES + 1)
    asking = Matrix(slopes.row(QUERIES), whole_lines(features))
    key_sums = asking.below(QUERIES)
    arriving = Matrix(key_sums.row(KEYS), whole_lines(values))
    value_sums = arriving.below(QUERIES)
    for left in loop(0, sources, KEYS):
        count = minimum(KEYS, sources - left)
        keys.below(left).pack_transposed(keys_across, count, features)
        contents.below(left).pack_transposed(values_across, count, values)
        keys.below(left).pack(keys_down, count, features)
        key_sums.start.clear(count * key_sums.row_step)
        value_sums.start.clear(count * value_sums.row_step)
        for head in loop(first, first + together):
            queries, _, _, bias, result, upstream, to_q = _head(
                batch, head, sizes, q, k, v, mask, out, grad, grad_q
            )
            with when(left.equals(0)):
                _clear(to_q, 0, length, features)
            for top, rows, seen in _query_blocks(sizes, constant(0), length, left, count):
                asking.copy_from(queries.below(top), rows, features)
                arriving.copy_from(upstream.below(top), rows, values)
                multiply(weights, asking, keys_across, rows, seen, features)
                multiply(slopes, arriving, values_across, rows, seen, values)
                for row in loop(top, top + rows):
                    line, slope = weights.row(row - top), slopes.row(row - top)
                    place = (batch * sizes[HEADS] + head) * length + row
                    _finish_scores(
                        line, row, left, seen, sizes, scale, bias.row(row) if masks else None
                    )
                    # Softmax's derivative subtracts the row's weighted mean, which is grad . out.
                    mean = (
                        _dot(arriving.row(row - top), result.row(row), values)
                        - grad_logsumexp[place]
                    )
                    kept, shift = (
                        keep + (place * sources + left) if drops else None,
                        logsumexp[place],
                    )
                    for at, tail in lanes(seen):
                        weight = fn.exp_of_negative(line.load(at) - shift)
                        line.store(at, _dropped(weight, kept, at, tail, boost))
                        excess = _dropped(slope.load(at), kept, at, tail, boost) - mean
                        slope.store(at, excess * weight * scale)
                multiply(to_q.below(top), slopes, keys_down, rows, features, seen, True, count)
                for sums, factor, other, breadth in (
                    (key_sums, slopes, asking, features),
                    (value_sums, weights, arriving, values),
                ):
                    other.pack(block, rows, breadth)
                    multiply(sums, factor.transposed(), block, seen, breadth, rows, True)
        to_k.below(left).copy_from(key_sums, count, features)
        to_v.below(left).copy_from(value_sums, count, values)


def _dot(a: Pointer, b: Pointer, length: Value) -> Value:
    return row_sum(length, lambda at, tail: a.load(at, tail) * b.load(at, tail))


def _with_rows(array: Array) -> Array:
    return array if array.strides[3] == array.itemsize or array.shape[3] == 1 else packed(array)


def _prepare(
    q: Array, k: Array, v: Array, mask: Array | None, keep: Array | None
) -> list[Any] | None:
    """The four arrays with contiguous rows; None if they don't suit."""
    (batch, heads, length, features), (_, groups, sources, values) = q.shape, v.shape
    if k.shape != (batch, groups, sources, features) or len(v) != batch or not reals(q, k, v):
        return None
    if q.itemsize > 4 or heads % groups or max(features, values) > MOST_FEATURES:
        return None
    full = batch, heads, length, sources
    if keep is not None and (keep.shape != full or keep.dtype != np.bool_):
        return None
    if mask is not None:
        if any(size not in (1, whole) for size, whole in zip(mask.shape, full, strict=True)):
            return None
        if mask.shape[3] != sources or mask.strides[3] != mask.itemsize:
            mask = without_repeats(mask)
            mask = packed(np.broadcast_to(mask, (*mask.shape[:3], sources)))
    return [_with_rows(q), _with_rows(k), _with_rows(v), mask]


def _sizes(arrays: Sequence[Array], causal: bool) -> Array:
    return _table(causal, *[a if a is None else (a.shape, a.strides, a.itemsize) for a in arrays])


@remembered
def _table(causal: bool, *layouts: Any) -> Array:
    (_, heads, length, features), (_, groups, sources, values) = layouts[0][0], layouts[2][0]
    table = [heads, heads // groups, length, sources, features, values, causal]
    for shape, strides, itemsize in (layout or ((1, 1, 1), (), 0) for layout in layouts):
        table += [strides[dim] // itemsize if shape[dim] > 1 else 0 for dim in range(3)]
    return constant_table(table)


def _bytes(keep: Array | None) -> Array | None:
    return None if keep is None else packed(keep).view(np.uint8)


@functools.lru_cache(maxsize=256)
def _shares(heads: int, group: int, length: int, threads: int) -> tuple[int, int, int]:
    """``together``, ``pieces`` and ``height``, for heads of which a group may be together."""
    if length > FEW_QUERIES:
        pieces = min(-(-4 * threads // heads), -(-length // QUERIES))
        return 1, max(pieces, -(-length // MOST_ROWS)), 0
    rows = group * length
    pieces = max(min(-(-threads * group // heads), rows), -(-rows // QUERIES))
    most = -(-rows // pieces)
    return group, pieces, tile_height(most, 4) if most <= FEW_QUERIES else 0


def attention(
    q: Array, k: Array, v: Array, mask: Array | None, keep: Array | None, boost: float,
    scale: float, causal: bool,
) -> Any:  # fmt: skip
    if (arrays := _prepare(q, k, v, mask, keep)) is None:
        return NotImplemented
    (batch, heads, length, features), (_, groups, _, values) = q.shape, v.shape
    out = empty_like(q) if features == values else empty((batch, heads, length, values), q.dtype)
    if _with_rows(out) is not out:
        return NotImplemented
    logsumexp, group = new(batch, heads, length), 1 if causal else heads // groups
    together, pieces, height = _shares(batch * heads, group, length, get_num_threads())
    _forward(
        batch * heads // together * pieces, _sizes([*arrays, out], causal), *arrays, out,
        _bytes(keep), logsumexp, together, pieces, boost, scale, masks=mask is not None,
        drops=keep is not None, height=height,
    )  # fmt: skip
    return out, logsumexp


def _is_fine(logsumexp: Array) -> bool:
    return not (abs(logsumexp) > COARSE).any()


def attention_gradients(
    grad: Array, grad_logsumexp: Array, q: Array, k: Array, v: Array, out: Array, logsumexp: Array,
    mask: Array | None, keep: Array | None, boost: float, scale: float, causal: bool,
) -> Any:  # fmt: skip
    rows, arrays = q.shape[:3], _prepare(q, k, v, mask, keep)
    fits = (
        grad.shape == out.shape == (*rows, v.shape[3])
        and logsumexp.shape == grad_logsumexp.shape == rows
    )
    if arrays is None or not fits or not reals(grad, out) or not floats(logsumexp, grad_logsumexp):
        return NotImplemented
    if mask is not None and not usually(_is_fine, logsumexp):
        return NotImplemented
    # They lie as their operands do, so the views that made heads undo with no copy.
    grads = [empty_like(arrays[0], FLOAT32), empty_like(arrays[1]), empty_like(arrays[2])]
    if any(_with_rows(x) is not x for x in grads):
        return NotImplemented
    (batch, heads, _), groups, threads = rows, k.shape[1], get_num_threads()
    together = heads // groups
    apart = together > 1 and batch * groups % threads and batch * groups < 4 * threads
    if apart:  # or threads would stand idle
        together, grads[1:] = 1, [new(batch, heads, *x.shape[2:]) for x in (k, v)]
    arrays += [_with_rows(out), _with_rows(grad), *grads]
    _backward(
        batch * heads // together, _sizes(arrays, causal), *arrays, _bytes(keep), packed(logsumexp),
        packed(grad_logsumexp), together, boost, scale, masks=mask is not None,
        drops=keep is not None,
    )  # fmt: skip
    if apart:
        grads[1:] = [group_sums(x, groups) for x in grads[1:]]
    return tuple(cast(x, q.dtype) for x in grads)
