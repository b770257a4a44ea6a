"""Softmax, cross-entropy and the norms, as formulas along the last axis.

``map_rows`` runs them, on NumPy or as generated kernels. Each returns its main result, and
writes any others to its last operands. What a row has just one of is a column: ``(..., 1)``.
"""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..ir import accumulate


def softmax(x: Array) -> Array:
    """``exp(x) / sum(exp(x))``, shifted so that it can't overflow."""
    terms = np.exp(x - x.max(-1, keepdims=True))
    return terms * (1 / _sum(terms))


def log_softmax(x: Array) -> Array:
    """``x - log(sum(exp(x)))``. A huge maximum would swallow the logarithm, so it goes first."""
    shifted = x - x.max(-1, keepdims=True)
    return shifted - np.log(_sum(np.exp(shifted)))


def softmax_backward(grad: Array, y: Array) -> Array:
    """The gradient of ``softmax``, from its result."""
    return (grad - _sum(grad * y)) * y


def log_softmax_backward(grad: Array, y: Array) -> Array:
    """The gradient of ``log_softmax``, from its result."""
    return grad - np.exp(y) * _sum(grad)


def cross_entropy(
    x: Array, classes: Array, target: Array, kept: Array, weight: Array | None, smoothing: float,
    length: int, peak: Array, log_total: Array,
) -> Array:  # fmt: skip
    """Each row's loss. ``classes`` counts along a row. ``x - peak - log_total`` is log softmax."""
    peak[...] = x.max(-1, keepdims=True)
    shifted, is_target = x - peak, classes == target
    log_total[...] = np.log(_sum(np.exp(shifted)))
    loss = log_total - _sum(np.where(is_target, shifted, 0))
    if weight is not None:
        loss = loss * _sum(np.where(is_target, weight, 0))
    if smoothing:
        uniform = log_total * _total(weight, length) - _sum(_weighted(shifted, weight))
        loss = loss * (1 - smoothing) + uniform * (smoothing / length)
    return np.where(kept, loss, 0)


def cross_entropy_backward(
    x: Array, classes: Array, target: Array, scale: Array, weight: Array | None, smoothing: float,
    length: int, peak: Array, log_total: Array,
) -> Array:  # fmt: skip
    """The gradient of the logits, if ``scale`` is that of each row's loss."""
    chances, is_target = np.exp(x - peak - log_total), classes == target
    on_target = scale if weight is None else scale * _sum(np.where(is_target, weight, 0))
    if not smoothing:
        return chances * on_target - np.where(is_target, on_target, 0)
    on_target, share = on_target * (1 - smoothing), scale * (smoothing / length)
    wanted = np.where(is_target, on_target, 0) + _weighted(share, weight)
    return chances * (on_target + share * _total(weight, length)) - wanted


def layer_norm(
    x: Array, first: Array, weight: Array | None, bias: Array | None, eps: float, length: int,
    mean: Array | None, rstd: Array,
) -> Array:  # fmt: skip
    """Layer norm or, with no ``mean``, RMS norm.

    Measuring from a row's ``first`` element makes a constant row exact. The digits around a large
    mean are kept by also taking away the ``rest``, which is what rounding left of the mean.
    """
    if mean is None:
        variance = _sum(x * x) / length
    else:
        centre = first + _sum(x - first) / length
        x = x - centre
        rest = _sum(x) / length
        variance = _sum(x * x) / length - rest * rest
        mean[...], x = centre + rest, x - rest
    rstd[...] = 1 / np.sqrt(variance + eps)
    y = _weighted(x * rstd, weight)
    return y if bias is None else y + bias


def layer_norm_backward(
    grad: Array, x: Array, weight: Array | None, mean: Array | None, rstd: Array, length: int,
    grad_weight: Array, grad_bias: Array,
) -> Array:  # fmt: skip
    """The gradient of ``layer_norm``'s input."""
    unit, scaled = (x if mean is None else x - mean) * rstd, _weighted(grad, weight)
    accumulate(grad_weight, grad * unit)
    accumulate(grad_bias, grad)
    level = scaled if mean is None else scaled - _sum(scaled) / length
    return (level - unit * (_sum(scaled * unit) / length)) * rstd


def _weighted(x: Array, weight: Array | None) -> Array:
    return x if weight is None else x * weight


def _total(weight: Array | None, length: int) -> Array | int:
    return length if weight is None else _sum(weight)


def _sum(x: Array) -> Array:
    return x.sum(-1, keepdims=True)
