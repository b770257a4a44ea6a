"""Activations that pull small values to zero."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, public
from ..arguments import as_float, fill_number
from ..pointwise.pointwise import pointwise
from .activation import Activation


class Hardshrink(Activation):
    width: float

    def compute(self, x: Array) -> Array:
        return self.chain(x, x)

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(np.abs(x) <= self.width, 0, grad)


class Softshrink(Hardshrink):
    def compute(self, x: Array) -> Array:
        return self.chain(x, x - np.sign(x) * self.width)


@public
def hardshrink(input: Tensor, lambd: float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """``input``, with zeros where its magnitude is at most ``lambd``."""
    return pointwise(Hardshrink(as_float(lambd)), input, out=out)


@public
def softshrink(input: Tensor, lambd: float = 0.5, *, out: Tensor | None = None) -> Tensor:
    """``input`` moved toward zero by ``lambd``, and no further than zero."""
    if not lambd >= 0:
        raise RuntimeError(f"softshrink: lambda must be at least 0, but found {lambd}")
    fill_number(lambd, input._dtype)
    return pointwise(Softshrink(as_float(lambd)), input, out=out)


@public
def tanhshrink(input: Tensor) -> Tensor:
    """``input - tanh(input)``."""
    return input - input.tanh()
