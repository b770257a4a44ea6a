"""Cross-entropy, in one launch each way."""

from __future__ import annotations

from typing import Any

from ..._core import Array
from .launch import over_rows, suits
from .layouts import dense, fresh


def cross_entropy(
    x: Array, target: Array, kept: Array, weight: Array | None, smoothing: float
) -> Any:
    if not suits(x, weight):
        return NotImplemented
    results = fresh(x, len(x)), fresh(x, 2, len(x))
    args = (*map(dense, (x, target, kept, weight)), *results, *x.shape, float(smoothing))
    over_rows("softmax.cross_entropy", x, *x.shape, *args)
    return results


def cross_entropy_backward(
    x: Array, target: Array, scale: Array, weight: Array | None, smoothing: float, statistics: Array
) -> Array:
    if not suits(x, scale, weight, statistics):
        return NotImplemented
    grad_x = fresh(x, *x.shape)
    args = (*map(dense, (x, target, scale, weight, statistics)), grad_x, *x.shape, float(smoothing))
    over_rows("softmax.cross_entropy_backward", x, *x.shape, *args)
    return grad_x
