"""Softmax along the last axis."""

from __future__ import annotations

from ..._core import Array
from .launch import over_rows, suits
from .layouts import dense, fresh


def _along_rows(kernel: str, axis: int, logarithm: bool, *arrays: Array) -> Array:
    x = arrays[0]
    if not (suits(*arrays) and x.ndim and axis in (-1, x.ndim - 1)):
        return NotImplemented
    result, size = fresh(x, *x.shape), (x.size // x.shape[-1], x.shape[-1])
    over_rows(f"softmax.{kernel}", x, *size, *map(dense, arrays), result, *size, logarithm)
    return result


def softmax(x: Array, axis: int) -> Array:
    return _along_rows("softmax", axis, False, x)


def log_softmax(x: Array, axis: int) -> Array:
    return _along_rows("softmax", axis, True, x)


def softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    return _along_rows("softmax_backward", axis, False, grad, y)


def log_softmax_backward(grad: Array, y: Array, axis: int) -> Array:
    return _along_rows("softmax_backward", axis, True, grad, y)
