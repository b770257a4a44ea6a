"""Cross-entropy with class indices, and the squared error."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..allocation import empty, empty_like
from ..dispatch import tunable
from ..widening import tunable_in_halves, wide, widened
from . import row_formulas
from .row_maps import map_rows


@tunable
def cross_entropy(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float
) -> tuple[Array, Array]:
    """The loss of each row of logits, and ``(2, rows)`` statistics for the backward pass.

    ``target`` holds valid int64 classes only; the rows where the bool ``kept`` is False give 0.
    The statistics are each row's maximum and ``log(sum(exp(x - maximum)))``. They stay apart since
    a huge maximum would swallow the other.
    """
    losses, statistics = (empty(s, wide(x.dtype), namespace(x)) for s in [(len(x),), (2, len(x))])
    operands = _operands(x, target, kept, weight, smoothing, statistics)
    map_rows(losses[:, None], row_formulas.cross_entropy, operands)
    return losses, statistics


@tunable
def cross_entropy_backward(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float, statistics: Array,
    grad: Array, divisor: Array | None,
) -> Array:  # fmt: skip
    """The gradient of the logits, from that of each row's loss, or the 0-d one of their total."""
    xp, grad = namespace(x), widened(grad)
    scale = xp.where(kept, grad if divisor is None else grad / divisor, 0)
    grad_x = empty(x.shape, x.dtype, xp)
    operands = _operands(x, target, scale, weight, smoothing, statistics)
    return map_rows(grad_x, row_formulas.cross_entropy_backward, operands)


@tunable
def total(losses: Array, divisor: Array | None) -> Array:
    """Their sum, over a 0-d divisor of the same dtype if there is one."""
    return losses.sum() if divisor is None else losses.sum() / divisor


def _operands(
    x: Array, target: Array, scale: Array, weight: Array | None, smoothing: float, statistics: Array
) -> tuple[Any, ...]:
    classes = namespace(x).arange(length := x.shape[1], dtype=np.int32)
    peak, log_total = statistics[0, :, None], statistics[1, :, None]
    return x, classes, target[:, None], scale[:, None], weight, smoothing, length, peak, log_total


@tunable_in_halves
def squared_error(x: Array, target: Array, limit: float, scale: float, count: int) -> Array:
    """``sum(scale * (x - target) ** 2) / count``, for arrays of one shape and dtype.

    Where they are more than ``limit`` apart, the parabola goes on as a straight line.
    """
    difference = np.subtract(x, target, out=empty_like(x))
    if limit == math.inf:
        difference *= difference
        return difference.sum() * scale / count
    near = difference.clip(-limit, limit)
    return (near * scale * (2 * difference - near)).sum() / count


@tunable_in_halves
def squared_error_backward(
    x: Array, target: Array, limit: float, grad: Array, slope: float
) -> Array:
    """``x - target``, cut off at ``limit``, times ``slope`` and a 0-d or a whole gradient."""
    difference = np.subtract(x, target, out=empty_like(x))
    if limit < math.inf:
        difference.clip(-limit, limit, out=difference)
    difference *= grad * slope
    return difference
