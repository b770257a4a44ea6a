"""Activations that pull small values to zero."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ..arguments import fill_number, tensor_function
from ..pointwise.pointwise import pointwise
from .activation import Activation

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Hardshrink(Activation):
    def __init__(self, width: float) -> None:
        self.width = width

    def compute(self, x: Array) -> Array:
        return self.chain(x, x)

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(np.abs(x) <= self.width, 0, grad)


class Softshrink(Hardshrink):
    def compute(self, x: Array) -> Array:
        return self.chain(x, x - np.sign(x) * self.width)


@tensor_function
def hardshrink(input: Tensor, lambd: float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """``input``, with zeros where its magnitude is at most ``lambd``."""
    return pointwise(Hardshrink(float(lambd)), input, out=out)


@tensor_function
def softshrink(input: Tensor, lambd: float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """``input`` moved toward zero by ``lambd``, and no further than zero."""
    if not lambd >= 0:
        raise RuntimeError(f"softshrink: lambda must be at least 0, but found {lambd}")
    fill_number(lambd, input._dtype)
    return pointwise(Softshrink(float(lambd)), input, out=out)


@tensor_function
def tanhshrink(input: Tensor) -> Tensor:
    """``input - tanh(input)``."""
    return input - input.tanh()
