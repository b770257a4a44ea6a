"""Attention in blocks of scores that never leave the cache.

A task takes one head. For each block of keys, it packs them once and passes the queries over
them. Forward, each row keeps its largest score and its total so far, and rescales its output when
a larger score comes. Backward, the weights are recomputed from the log-sum-exp.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..allocation import empty_like
from ..reference.attention import COARSE
from ..threads import get_num_threads
from .language import (
    Bytes,
    Float,
    Floats,
    Int,
    Ints,
    OutFloats,
    OutStrided,
    Pointer,
    Strided,
    Value,
    constant,
    functions as fn,
    lanes,
    loop,
    maximum,
    minimum,
    scratch,
    select,
    share,
    when,
    width,
)
from .launching import floats, new, packed, strides_of
from .matrix import Matrix, multiply
from .rows import row_max, row_sum
from .runtime.kernel import kernel
from .tile import ROWS

KEYS, QUERIES = 256, 16 * ROWS  # in a block
PITCH = KEYS + 16  # of a block of scores: not a power of two, so its columns don't collide
MOST_FEATURES = 256
PACKED_KEYS, PACKED_QUERIES = (KEYS + 64) * (MOST_FEATURES + 64), QUERIES * (MOST_FEATURES + 64)
# `sizes` holds these, and then the strides by batch, head and row of each array.
HEADS, LENGTH, SOURCES, FEATURES, VALUES, CAUSAL, STRIDES = range(7)


def _head(number: Value, sizes: Pointer, *arrays: Pointer) -> list[Matrix]:
    batch, head = number // sizes[HEADS], number % sizes[HEADS]
    steps = [sizes + (STRIDES + 3 * index) for index in range(len(arrays))]
    return [
        Matrix(a + (batch * s[0] + head * s[1]), s[2]) for a, s in zip(arrays, steps, strict=True)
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
    scores: Pointer,
    row: Value,
    left: Value,
    seen: Value,
    sizes: Pointer,
    scale: Value,
    mask: Matrix | None,
) -> None:
    """Scales and masks one row of a block."""
    visible = select(sizes[CAUSAL].differs(0), minimum(row + 1 - left, seen), seen)
    for at, tail in lanes(visible):
        value = scores.load(at) * scale
        scores.store(at, value if mask is None else value + mask.row(row).load(left + at, tail))
    for at in loop(visible, seen, width()):
        scores.store(at, -math.inf)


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


def _rescale(row: Pointer, length: Value, factor: Value) -> None:
    for at, tail in lanes(length):
        row.store(at, row.load(at, tail) * factor, tail)


@kernel
def _forward(
    task: Int, sizes: Ints, q: Strided, k: Strided, v: Strided, mask: Strided, out: OutStrided,
    keep: Bytes, peaks: OutFloats, totals: OutFloats, pieces: Int, boost: Float, scale: Float, *,
    masks: bool, drops: bool,
) -> None:  # fmt: skip
    number, length, sources, values = task // pieces, sizes[LENGTH], sizes[SOURCES], sizes[VALUES]
    queries, keys, contents, bias, result = _head(number, sizes, q, k, v, mask, out)
    peaks, totals = peaks + number * length, totals + number * length
    packed_keys, packed_values = scratch(), scratch() + PACKED_KEYS
    scores = Matrix(packed_values + PACKED_KEYS, PITCH)
    start, stop = share(task % pieces, pieces, length)
    for row in loop(start, stop):
        peaks[row], totals[row] = -math.inf, 0.0
    _clear(result, start, stop, values)
    for left in loop(0, select(sizes[CAUSAL].differs(0), minimum(stop, sources), sources), KEYS):
        count = minimum(KEYS, sources - left)
        keys.below(left).pack_transposed(packed_keys, count, sizes[FEATURES])
        contents.below(left).pack(packed_values, count, values)
        for top, rows, seen in _query_blocks(sizes, start, stop, left, count):
            multiply(scores, queries.below(top), packed_keys, rows, seen, sizes[FEATURES])
            for row in loop(top, top + rows):
                line = scores.row(row - top)
                _finish_scores(line, row, left, seen, sizes, scale, bias if masks else None)
                peak = maximum(peaks[row], row_max(line, seen))
                shift = select(peak.equals(-math.inf), 0.0, peak)
                shrink = fn.exp_of_negative(peaks[row] - shift)
                kept = keep + ((number * length + row) * sources + left) if drops else None
                total = row_sum(seen, functools.partial(_weigh, line, shift, kept, boost))
                peaks[row], totals[row] = peak, totals[row] * shrink + total
                with when(left > 0):
                    _rescale(result.row(row), values, shrink)
            multiply(result.below(top), scores, packed_values, rows, values, seen, True, count)
    for row in loop(start, stop):
        blind = totals[row].equals(0.0)  # it has no key to attend to
        _rescale(result.row(row), values, select(blind, 1.0, 1.0 / totals[row]))
        peaks[row] = select(blind, 0.0, peaks[row] + fn.log(totals[row]))


def _weigh(
    line: Pointer, shift: Value, keep: Pointer | None, boost: Value, at: Value, tail: Value | None
) -> Value:
    weight = fn.exp_of_negative(line.load(at) - shift)
    line.store(at, _dropped(weight, keep, at, tail, boost))
    return weight


@kernel
def _backward(
    task: Int, sizes: Ints, q: Strided, k: Strided, v: Strided, mask: Strided, out: Strided,
    grad: Strided, grad_q: OutStrided, grad_k: OutStrided, grad_v: OutStrided, keep: Bytes,
    logsumexp: Floats, grad_logsumexp: Floats, boost: Float, scale: Float, *, masks: bool,
    drops: bool,
) -> None:  # fmt: skip
    length, sources, features, values = (sizes[i] for i in (LENGTH, SOURCES, FEATURES, VALUES))
    queries, keys, contents, bias, result, upstream, to_q, to_k, to_v = _head(
        task, sizes, q, k, v, mask, out, grad, grad_q, grad_k, grad_v
    )
    keys_across, values_across, keys_down, block = (scratch() + n * PACKED_KEYS for n in range(4))
    weights = Matrix(block + PACKED_QUERIES, PITCH)
    slopes = weights.below(QUERIES + 1)
    _clear(to_q, 0, length, features)
    _clear(to_k, 0, sources, features)
    _clear(to_v, 0, sources, values)
    for left in loop(0, sources, KEYS):
        count = minimum(KEYS, sources - left)
        keys.below(left).pack_transposed(keys_across, count, features)
        contents.below(left).pack_transposed(values_across, count, values)
        keys.below(left).pack(keys_down, count, features)
        for top, rows, seen in _query_blocks(sizes, constant(0), length, left, count):
            multiply(weights, queries.below(top), keys_across, rows, seen, features)
            multiply(slopes, upstream.below(top), values_across, rows, seen, values)
            for row in loop(top, top + rows):
                line, slope, place = (
                    weights.row(row - top),
                    slopes.row(row - top),
                    task * length + row,
                )
                _finish_scores(line, row, left, seen, sizes, scale, bias if masks else None)
                # Softmax's derivative subtracts the row's weighted mean, which is grad . out.
                mean = _dot(upstream.row(row), result.row(row), values) - grad_logsumexp[place]
                kept, shift = keep + (place * sources + left) if drops else None, logsumexp[place]
                for at, tail in lanes(seen):
                    weight = fn.exp_of_negative(line.load(at) - shift)
                    line.store(at, _dropped(weight, kept, at, tail, boost))
                    slope.store(
                        at,
                        (_dropped(slope.load(at), kept, at, tail, boost) - mean) * weight * scale,
                    )
            multiply(to_q.below(top), slopes, keys_down, rows, features, seen, True, count)
            for target, factor, other, breadth in (
                (to_k, slopes, queries, features),
                (to_v, weights, upstream, values),
            ):
                other.below(top).pack(block, rows, breadth)
                multiply(target.below(left), factor.transposed(), block, seen, breadth, rows, True)


def _dot(a: Pointer, b: Pointer, length: Value) -> Value:
    return row_sum(length, lambda at, tail: a.load(at, tail) * b.load(at, tail))


def _with_rows(array: Array) -> Array:
    return array if array.strides[3] == 4 or array.shape[3] == 1 else packed(array)


def _prepare(
    q: Array, k: Array, v: Array, mask: Array | None, keep: Array | None
) -> list[Any] | None:
    """The four arrays with contiguous rows, and the mask as floats; None if they don't suit."""
    full = (*q.shape[:3], k.shape[2])
    fits = q.shape[:2] + q.shape[3:] == k.shape[:2] + k.shape[3:] and k.shape[:3] == v.shape[:3]
    if not fits or not floats(q, k, v) or max(q.shape[3], v.shape[3]) > MOST_FEATURES:
        return None
    if keep is not None and (keep.shape != full or keep.dtype != np.bool_):
        return None
    if mask is not None:
        mask = mask[tuple(slice(None if stride else 1) for stride in mask.strides)]
        if mask.dtype == np.bool_:
            mask = np.where(mask, np.float32(0), np.float32(-np.inf))
        if not floats(mask):
            return None
        mask = np.broadcast_to(_with_rows(np.broadcast_to(mask, (*mask.shape[:3], full[3]))), full)
    return [*map(_with_rows, (q, k, v)), mask]


def _sizes(arrays: Sequence[Array], causal: bool) -> Array:
    (_, heads, length, features), (*_, sources, values) = arrays[0].shape, arrays[2].shape
    strides = [step for a in arrays for step in ((0, 0, 0) if a is None else strides_of(a)[:3])]
    return np.array([heads, length, sources, features, values, causal, *strides], np.int64)


def _bytes(keep: Array | None) -> Array | None:
    return None if keep is None else packed(keep).view(np.uint8)


def attention(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None,
    keep: Array | None,
    boost: float,
    scale: float,
    causal: bool,
) -> Any:
    if (arrays := _prepare(q, k, v, mask, keep)) is None:
        return NotImplemented
    out = empty_like(q) if q.shape[3] == v.shape[3] else new(*q.shape[:3], v.shape[3])
    if _with_rows(out) is not out:
        return NotImplemented
    logsumexp, heads = new(*q.shape[:3]), len(q) * q.shape[1]
    pieces = min(-(-4 * get_num_threads() // heads), -(-q.shape[2] // QUERIES))
    _forward(
        heads * pieces, _sizes([*arrays, out], causal), *arrays, out, _bytes(keep), logsumexp,
        new(*q.shape[:3]), pieces, boost, scale, masks=mask is not None, drops=keep is not None,
    )  # fmt: skip
    return out, logsumexp


def attention_gradients(
    grad: Array, grad_logsumexp: Array, q: Array, k: Array, v: Array, out: Array, logsumexp: Array,
    mask: Array | None, keep: Array | None, boost: float, scale: float, causal: bool,
) -> Any:  # fmt: skip
    rows, arrays = q.shape[:3], _prepare(q, k, v, mask, keep)
    fits = (
        grad.shape == out.shape == (*rows, v.shape[3])
        and logsumexp.shape == grad_logsumexp.shape == rows
    )
    if arrays is None or not fits or not floats(grad, grad_logsumexp, out, logsumexp):
        return NotImplemented
    if mask is not None and (abs(logsumexp) > COARSE).any():
        return NotImplemented
    grads = [empty_like(x) for x in arrays[:3]]  # so the views that made heads undo with no copy
    if any(_with_rows(x) is not x for x in grads):
        return NotImplemented
    arrays += [_with_rows(out), _with_rows(grad), *grads]
    _backward(
        rows[0] * rows[1], _sizes(arrays, causal), *arrays, _bytes(keep), packed(logsumexp),
        packed(grad_logsumexp), boost, scale, masks=mask is not None, drops=keep is not None,
    )  # fmt: skip
    return tuple(grads)
