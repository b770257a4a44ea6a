"""Softmax attention, a block of query rows at a time, so that no ``L x S`` matrix is stored.

Arrays are ``(batch, heads, length, features)``. ``mask`` is None, or has four dimensions that
broadcast to ``(batch, heads, L, S)``: floats are added to the scores, and bools say which keys
count. ``keep`` is None, or dropout's mask in that full shape; kept weights grow by ``boost``.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from ...core.arrays import Array, namespace
from ..allocation import empty, empty_like, zeros
from ..dispatch import tunable
from .matmul import matmul

SCORES_PER_BLOCK = 1 << 18  # small enough to stay in the cache through the passes of a softmax
FEWEST_ROWS = 128  # with fewer, the products slow down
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
    """The output and each row's log-sum-exp. Both are zero for a row with no key to attend to."""
    xp = namespace(q)
    out = (
        empty_like(q)
        if q.shape[3] == v.shape[3]
        else empty((*q.shape[:3], v.shape[3]), q.dtype, xp)
    )
    logsumexp = zeros(q.shape[:3], q.dtype, xp)
    if k.shape[2] == 0:
        out.fill(0)
    for rows, keys in _blocks(q, k, causal):
        weights = _scores(q, k, mask, scale, causal, rows, keys)
        peak = weights.max(-1, keepdims=True)
        peak[peak == -xp.inf] = 0
        weights -= peak
        xp.exp(weights, out=weights)
        total = _row_totals(weights)
        logsumexp[rows] = (peak + xp.log(total))[..., 0]
        if keep is not None:
            weights *= keep[(*rows, keys[2])]
        xp.multiply(matmul(weights, v[keys], None), boost / total, out=out[rows])
    return out, logsumexp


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
    xp = namespace(q)
    grad_q, grad_k, grad_v = (zeros(x.shape, q.dtype, xp) for x in (q, k, v))
    for rows, keys in _blocks(q, k, causal):
        weights = _scores(q, k, mask, scale, causal, rows, keys)
        offset = logsumexp[rows][..., None]
        weights -= offset
        xp.exp(weights, out=weights)
        if mask is not None and (coarse := abs(offset) > COARSE).any():
            weights /= xp.where(coarse, _row_totals(weights), 1)

        upstream = grad[rows] * boost
        grad_scores = matmul(upstream, v[keys].swapaxes(2, 3), None)
        dropped = weights
        if keep is not None:
            grad_scores *= keep[(*rows, keys[2])]
            dropped = weights * keep[(*rows, keys[2])]
        grad_v[keys] += matmul(dropped.swapaxes(2, 3), upstream, None)

        # Softmax's derivative subtracts each row's weighted mean, which is grad . out.
        grad_scores -= ((grad[rows] * out[rows]).sum(-1) - grad_logsumexp[rows])[..., None]
        grad_scores *= weights
        xp.multiply(matmul(grad_scores, k[keys], None), scale, out=grad_q[rows])
        grad_k[keys] += matmul(grad_scores.swapaxes(2, 3), q[rows] * scale, None)
    return grad_q, grad_k, grad_v


def _blocks(q: Array, k: Array, causal: bool) -> Iterator[tuple[Index, Index]]:
    """The index of each block of queries, and of the keys that it can see."""
    (batch, heads, length), sources = q.shape[:3], k.shape[2]
    if not (batch and heads and length and sources):
        return
    rows = min(length, max(FEWEST_ROWS, 0 if causal else SCORES_PER_BLOCK // sources))
    matrices = max(1, SCORES_PER_BLOCK // (rows * sources))
    for b in _slices(batch, max(1, matrices // heads)):
        for h in _slices(heads, matrices):
            for r in _slices(length, rows):
                yield (b, h, r), (b, h, slice(0, r.stop if causal else sources))


def _slices(length: int, step: int) -> Iterator[slice]:
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def _scores(
    q: Array, k: Array, mask: Array | None, scale: float, causal: bool, rows: Index, keys: Index
) -> Array:
    xp = namespace(q)
    scores = matmul(q[rows] * scale, k[keys].swapaxes(2, 3), None)
    if mask is not None:
        cuts = zip((*rows, keys[2]), mask.shape, strict=True)
        part = mask[tuple(slice(None) if size == 1 else cut for cut, size in cuts)]
        scores += _additive(part, q.dtype) if part.dtype == bool else part
    if causal:
        diagonal = scores[..., rows[2].start :]
        xp.copyto(diagonal, -xp.inf, where=~xp.tri(*diagonal.shape[2:], dtype=bool))
    return scores


def _additive(visible: Array, dtype: Array) -> Array:
    xp = namespace(visible)
    return xp.where(visible, dtype.type(0), dtype.type(-xp.inf))


def _row_totals(weights: Array) -> Array:
    """The sum of each row, or 1 where that is 0."""
    total = weights.sum(-1, keepdims=True)
    total[total == 0] = 1
    return total
