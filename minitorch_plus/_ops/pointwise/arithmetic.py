"""Sums, differences, products, quotients and conjugates."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array, Number
from ...engine.op import Gradients
from ..arguments import Operand, tensor_function
from ..forms import in_place_by_out
from .pointwise import NUMBERS, Pointwise, conj, pointwise
from .signatures import binary, present, unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Add(Pointwise):
    compute = np.add
    formula = ("add",)

    def backward(self, grad: Tensor) -> Gradients:
        return grad, grad


class Sub(Pointwise):
    compute = np.subtract
    formula = ("sub",)
    accepts = NUMBERS

    def backward(self, grad: Tensor) -> Gradients:
        return grad, -grad if self.needs(1) else None


class AddScaled(Pointwise):
    def __init__(self, alpha: Number) -> None:
        self.alpha = alpha
        self.formula = ("add_scaled", alpha)

    def compute(self, a: Array, b: Array) -> Array:
        return a + self.alpha * b

    def backward(self, grad: Tensor) -> Gradients:
        return grad, grad * conj(self.alpha) if self.needs(1) else None


def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """``input + alpha * other``."""
    return pointwise(Add() if alpha == 1 else AddScaled(alpha), input, present(other), out=out)


def sub(input: Operand, other: Operand, *, alpha: Number = 1, out: Tensor | None = None) -> Tensor:
    """``input - alpha * other``."""
    return pointwise(Sub() if alpha == 1 else AddScaled(-alpha), input, present(other), out=out)


class Mul(Pointwise):
    """``input * other``."""

    compute = np.multiply
    formula = ("mul",)
    saves_crossed = True

    def backward(self, grad: Tensor) -> Gradients:
        return (
            mul(grad, conj(self.input(1))) if self.needs(0) else None,
            mul(grad, conj(self.input(0))) if self.needs(1) else None,
        )


class Div(Pointwise):
    """``input / other``, in floating point even for integers."""

    compute = np.true_divide
    formula = ("div",)
    to_float = True
    saves = (1,)

    def _saves_input(self, index: int) -> bool:
        return index == 1 or self._edges[1] is not None

    def backward(self, grad: Tensor) -> Gradients:
        b = self.input(1)
        return (
            grad / conj(b) if self.needs(0) else None,
            -grad * conj(self.input(0) / b / b) if self.needs(1) else None,
        )


class Neg(Pointwise):
    """``-input``."""

    compute = np.negative
    accepts = NUMBERS

    def backward(self, grad: Tensor) -> Gradients:
        return -grad


class Conj(Pointwise):
    """The complex conjugate, in new memory."""

    def compute(self, x: Array) -> Array:
        return x.conj()

    def backward(self, grad: Tensor) -> Gradients:
        return grad.conj()


@tensor_function
def conjugate(input: Tensor) -> Tensor:
    """The complex conjugate. A real tensor is returned as it is; a complex one is copied."""
    return conj_physical(input) if input._dtype.is_complex else input


add_, sub_ = in_place_by_out(add), in_place_by_out(sub)
mul, mul_ = binary("mul", Mul)
true_divide, true_divide_ = binary("true_divide", Div)
neg, neg_ = unary("neg", Neg)
conj_physical, conj_physical_ = unary("conj_physical", Conj)
