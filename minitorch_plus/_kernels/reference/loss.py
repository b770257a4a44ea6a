"""Cross-entropy with class indices, and the squared error."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, namespace
from ..allocation import empty, empty_like
from ..widening import tunable_in_halves


@tunable_in_halves
def cross_entropy(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float
) -> tuple[Array, Array]:
    """The loss of each row of logits, and ``(2, rows)`` statistics for the backward pass.

    ``target`` holds valid int64 classes only; the rows where the bool ``kept`` is False give 0.
    The statistics are each row's maximum and ``log(sum(exp(x - maximum)))``. They stay apart since
    a huge maximum would swallow the other.
    """
    xp = namespace(x)
    peak = x.max(1, keepdims=True)
    shifted = np.subtract(x, peak, out=empty(x.shape, x.dtype, xp))
    picked = shifted[xp.arange(len(x)), target]
    if smoothing:
        spread = (shifted if weight is None else shifted * weight).sum(1)
    log_total = np.log(np.exp(shifted, out=shifted).sum(1))
    losses = log_total - picked if weight is None else (log_total - picked) * weight[target]
    if smoothing:
        uniform = log_total * (x.shape[1] if weight is None else weight.sum()) - spread
        losses = losses * (1 - smoothing) + uniform * (smoothing / x.shape[1])
    return xp.where(kept, losses, 0), xp.stack([peak[:, 0], log_total])


@tunable_in_halves
def cross_entropy_backward(
    x: Array, target: Array, scale: Array, weight: Array | None, smoothing: float, statistics: Array
) -> Array:
    """The gradient of the logits. ``scale`` is that of each row's loss: 0 where it was ignored."""
    xp = namespace(x)
    grad_x = np.subtract(x, statistics[0, :, None], out=empty(x.shape, x.dtype, xp))
    grad_x -= statistics[1, :, None]
    np.exp(grad_x, out=grad_x)
    on_target = (scale if weight is None else scale * weight[target]) * (1 - smoothing)
    if smoothing:
        share = scale[:, None] * (smoothing / x.shape[1])
        grad_x *= on_target[:, None] + share * (x.shape[1] if weight is None else weight.sum())
        grad_x -= share if weight is None else share * weight
    else:
        grad_x *= on_target[:, None]
    grad_x[xp.arange(len(x)), target] -= on_target
    return grad_x


@tunable_in_halves
def squared_error(x: Array, target: Array, limit: float, scale: float) -> Array:
    """``sum(scale * (x - target) ** 2)``, for arrays of one shape and dtype.

    Where they are more than ``limit`` apart, the parabola goes on as a straight line.
    """
    difference = np.subtract(x, target, out=empty_like(x))
    if limit == math.inf:
        difference *= difference
        return difference.sum() * scale
    near = difference.clip(-limit, limit)
    return (near * scale * (2 * difference - near)).sum()


@tunable_in_halves
def squared_error_backward(x: Array, target: Array, limit: float, scale: Array) -> Array:
    """``x - target``, cut off at ``limit``, times ``scale``, which is 0-d or of their shape."""
    difference = np.subtract(x, target, out=empty_like(x))
    if limit < math.inf:
        difference.clip(-limit, limit, out=difference)
    difference *= scale
    return difference
