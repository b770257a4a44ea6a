"""Softmax and the norms, as formulas along the last axis. Every target runs these."""

from __future__ import annotations

import numpy as np

from ..._core import Array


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


def _sum(x: Array) -> Array:
    return x.sum(-1, keepdims=True)
