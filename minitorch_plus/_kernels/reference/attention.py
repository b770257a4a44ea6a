"""Softmax attention, a tile of scores at a time, so that no ``L x S`` matrix is stored.

Arrays are ``(batch, heads, length, features)``. ``mask`` is None, or has four dimensions that
broadcast to ``(batch, heads, L, S)``: floats are added to the scores, and bools say which keys
count. ``keep`` is None, or dropout's mask in that full shape; kept weights grow by ``boost``.
Keys and values may have fewer heads, each of which serves a group of the query's.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from ..._core import Array, namespace
from ..allocation import empty, empty_like, zeros
from ..dispatch import tunable
from ..widening import widened
from .copying import cast
from .matmul import matmul
from .summation import sum_axes

# A tile is small enough to stay in the cache through the passes of a softmax. Short sequences
# fill it with several heads.
TILE_ROWS = 256
TILE_KEYS = 1024
GPU_TILES = 128  # a GPU wants few launches, so its tiles hold this many times the heads
# Past this, a log-sum-exp is too coarse to normalise its row. Masks of -1e9 cause that.
COARSE = 1e3

Index: TypeAlias = tuple[slice, slice, slice]


@tunable
def attention(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None,
    keep: Array | None,
    boost: float,
    scale: float,
    causal: bool,
) -> tuple[Array, Array]:
    """The output and each row's log-sum-exp. Both are zero for a row with no key to attend to.

    For 16-bit floats the work is in float32, and only the output is rounded.
    """
    xp, shape, kind = namespace(q), (*q.shape[:3], v.shape[3]), q.dtype
    q, k, v, mask = _spelt_out(q, k, v, mask)
    out = empty_like(q) if q.shape == shape else empty(shape, q.dtype, xp)
    logsumexp = zeros(shape[:3], q.dtype, xp)
    if k.shape[2] == 0:
        out.fill(0)
    lowest = xp.finfo(q.dtype).min  # a finite peak keeps a row of -inf from becoming NaN
    for rows, tiles in _tiles(q, k, causal):
        queries = q[rows] * scale
        peak, total = lowest, 0
        mixed: Array | int = 0
        for keys in tiles:
            weights = _scores(queries, k, mask, causal, rows, keys)
            earlier, peak = peak, xp.maximum(peak, weights.max(-1, keepdims=True))
            decay = xp.exp(earlier - peak)  # rescales the sums so far to the new peak
            _exp_below(weights, peak)
            total = total * decay + weights.sum(-1, keepdims=True)
            if keep is not None:
                weights *= keep[(*rows, keys[2])]
            part = matmul(weights, v[keys], None)
            mixed = part if keys is tiles[0] else mixed * decay + part
        blind = total == 0
        logsumexp[rows] = xp.where(blind, 0, peak + xp.log(total))[..., 0]
        xp.multiply(mixed, boost / (total + blind), out=out[rows])
    return cast(out, kind), logsumexp


@tunable
def attention_gradients(
    grad: Array,
    grad_logsumexp: Array,
    q: Array,
    k: Array,
    v: Array,
    out: Array,
    logsumexp: Array,
    mask: Array | None,
    keep: Array | None,
    boost: float,
    scale: float,
    causal: bool,
) -> tuple[Array, Array, Array]:
    """The gradients of ``q``, ``k`` and ``v``. The weights are ``exp(scores - logsumexp)``."""
    xp, kind, groups = namespace(q), q.dtype, k.shape[1]
    (q, k, v, mask), grad, out = _spelt_out(q, k, v, mask), widened(grad), widened(out)
    grad_q, grad_k, grad_v = (zeros(x.shape, q.dtype, xp) for x in (q, k, v))
    for rows, tiles in _tiles(q, k, causal):
        queries, upstream, offset = q[rows] * scale, grad[rows] * boost, logsumexp[rows][..., None]
        # Softmax's derivative subtracts each row's weighted mean, which is grad . out.
        mean = ((grad[rows] * out[rows]).sum(-1) - grad_logsumexp[rows])[..., None]
        coarse = abs(offset) > COARSE
        if xp is not np or coarse.any():  # to ask a GPU would be to wait for it
            scores = (_scores(queries, k, mask, causal, rows, keys) for keys in tiles)
            total = sum(_exp_below(tile, offset).sum(-1, keepdims=True) for tile in scores)
            total = xp.where(coarse & (total > 0), total, 1)
            upstream, mean = upstream / total, mean / total
        for keys in tiles:
            dropped = weights = _exp_below(_scores(queries, k, mask, causal, rows, keys), offset)
            grad_scores = matmul(upstream, v[keys].swapaxes(2, 3), None)
            if keep is not None:
                grad_scores *= keep[(*rows, keys[2])]
                dropped = weights * keep[(*rows, keys[2])]
            grad_scores -= mean
            grad_scores *= weights
            grad_q[rows] += matmul(grad_scores, k[keys], None)
            grad_k[keys] += matmul(grad_scores.swapaxes(2, 3), queries, None)
            grad_v[keys] += matmul(dropped.swapaxes(2, 3), upstream, None)
    grad_q *= scale
    grad_k, grad_v = group_sums(grad_k, groups), group_sums(grad_v, groups)
    return cast(grad_q, kind), cast(grad_k, kind), cast(grad_v, kind)


def _spelt_out(
    q: Array, k: Array, v: Array, mask: Array | None
) -> tuple[Array, Array, Array, Array | None]:
    """The arrays in at least 32 bits, with a head of keys and values for each of the query's."""
    q, k, v, heads = widened(q), widened(k), widened(v), q.shape[1]
    if k.shape[1] != heads:
        k, v = (namespace(q).repeat(x, heads // x.shape[1], 1) for x in (k, v))
    return q, k, v, widened(mask)


def group_sums(x: Array, groups: int) -> Array:
    """The sum of each group of heads."""
    batch, heads, *matrix = x.shape
    if heads == groups:
        return x
    return sum_axes(x.reshape(batch, groups, heads // groups, *matrix), (2,), False)


def _tiles(q: Array, k: Array, causal: bool) -> Iterator[tuple[Index, list[Index]]]:
    """The index of each block of queries, and of each block of keys that it can see."""
    (batch, heads, length), sources = q.shape[:3], k.shape[2]
    if not (heads and length and sources):
        return
    matrices = TILE_ROWS * TILE_KEYS // (min(length, TILE_ROWS) * min(sources, TILE_KEYS))
    if not isinstance(q, np.ndarray):
        matrices *= GPU_TILES
    for b in _slices(batch, max(1, matrices // heads)):
        for h in _slices(heads, matrices):
            for rows in _slices(length, TILE_ROWS):
                visible = min(rows.stop, sources) if causal else sources
                yield (b, h, rows), [(b, h, keys) for keys in _slices(visible, TILE_KEYS)]


def _slices(length: int, step: int) -> Iterator[slice]:
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def _scores(
    queries: Array, k: Array, mask: Array | None, causal: bool, rows: Index, keys: Index
) -> Array:
    xp = namespace(queries)
    scores = matmul(queries, k[keys].swapaxes(2, 3), None)
    zero, hidden = scores.dtype.type(0), scores.dtype.type(-xp.inf)
    if mask is not None:
        cuts = zip((*rows, keys[2]), mask.shape, strict=True)
        part = mask[tuple(slice(None) if size == 1 else cut for cut, size in cuts)]
        scores += xp.where(part, zero, hidden) if part.dtype == bool else part
    if causal and keys[2].stop > rows[2].start + 1:
        past = xp.tri(*scores.shape[2:], rows[2].start - keys[2].start, dtype=bool)
        xp.copyto(scores, hidden, where=~past)
    return scores


def _exp_below(scores: Array, offset: Array) -> Array:
    """``exp(scores - offset)``, in place."""
    scores -= offset
    return namespace(scores).exp(scores, out=scores)
