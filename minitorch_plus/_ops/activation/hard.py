"""Cheap stand-ins for the S-shaped activations, with corners in place of curves."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Number
from ..._core.dtype import INTEGER
from ..._dispatch import Tensor, public
from ..arguments import as_float, fill_number
from ..pointwise.pointwise import REAL_NUMBERS
from .activation import Activation, activate


class Hardtanh(Activation):
    low: Number
    high: Number
    accepts = REAL_NUMBERS

    def compute(self, x: Array) -> Array:
        return np.minimum(np.maximum(x, self.low), self.high)

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where((x <= self.low) | (x >= self.high), 0, grad)


@public
def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    """``input`` clamped to ``[min_val, max_val]``. The gradient at the bounds is zero."""
    if min_val > max_val:
        raise ValueError(f"min_val ({min_val}) cannot be greater than max_val ({max_val})")
    kind = input._dtype
    if kind._category != INTEGER:
        return activate(Hardtanh(as_float(min_val), as_float(max_val)), input, inplace)
    if not kind.is_signed and min_val <= -1:
        raise RuntimeError(f"cannot do hardtanh on {kind} with the negative limit {min_val}")
    return activate(
        Hardtanh(fill_number(min_val, kind), fill_number(max_val, kind)), input, inplace
    )


@public
def hardtanh_(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    """Like ``hardtanh``, but overwrites its input and returns it."""
    return hardtanh(input, min_val, max_val, True)


@public
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """``input`` clamped to ``[0, 6]``."""
    return hardtanh(input, 0.0, 6.0, inplace)


def _ramp(x: Array) -> Array:
    return np.minimum(np.maximum(x + 3, 0), 6)


class Hardsigmoid(Activation):
    def compute(self, x: Array) -> Array:
        return _ramp(x) / 6

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(np.abs(x) < 3, grad / 6, 0)


@public
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    """``relu6(input + 3) / 6``."""
    return activate(Hardsigmoid(), input, inplace)


class Hardswish(Activation):
    def compute(self, x: Array) -> Array:
        return x * _ramp(x) / 6

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(x <= -3, 0, np.where(x < 3, grad * (x / 3 + 0.5), grad))

    def curvature(self, x: Tensor) -> Tensor:
        return (x.abs() < 3).to(x._dtype) / 3


@public
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    """``input * hardsigmoid(input)``."""
    return activate(Hardswish(), input, inplace)
