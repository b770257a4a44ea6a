"""Magnitudes and signs."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..._core.dtype import dtype
from ..._dispatch import Gradients, OpNode, Tensor, is_tensor, public
from ..arguments import Operand
from ..forms import in_place_by_out
from .pointwise import NUMBERS, REAL, Pointwise, operand, pointwise
from .step import Step


class Abs(Pointwise):
    """The absolute value. That of a complex number is real."""

    compute = np.abs
    accepts = NUMBERS
    saves = (0,)

    def result_dtype(self, kind: dtype) -> dtype:
        return kind.to_real()

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * node.input().sgn()


@public
def abs(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The absolute value, :math:`|x|`. That of a complex number is real.

    Example:
        >>> torch.tensor([-1, 2]).abs()
        tensor([1, 2])
    """
    if out is input and input._dtype.is_complex:
        raise RuntimeError(f"In-place abs is not supported for complex tensors, got {input.dtype}")
    return pointwise(Abs(), input, out=out)


class Sign(Step):
    accepts = REAL

    def compute(self, x: Array) -> Array:
        return x if x.dtype.kind == "b" else (x > 0).astype(x.dtype) - (x < 0)


@public
def sign(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """-1, 0 or 1 by the sign of a real number; 0 for NaN.

    Example:
        >>> torch.tensor([-2.5, 0.0, 7.0]).sign()
        tensor([-1.,  0.,  1.])
    """
    return pointwise(Sign(), input, out=out)


class Direction(Pointwise):
    saves = (0,)
    saves_result = True

    def compute(self, z: Array) -> Array:
        length, result = np.abs(z), np.empty_like(z)
        length = np.where(length == 0, 1, length)
        result.real, result.imag = z.real / length, z.imag / length  # 1 / length may overflow
        return result

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        length = node.input().abs()
        across = (grad - node.result().square() * grad.conj()) / (2 * length)
        return across.masked_fill(length == 0, 0)


@public
def sgn(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``input / abs(input)``, and 0 at zero: ``sign``, extended to complex numbers."""
    return pointwise(Direction() if input._dtype.is_complex else Sign(), input, out=out)


class CopySign(Pointwise):
    compute = np.copysign
    accepts = REAL
    to_float = saves_result = True
    saves = (0,)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = operand(node, 0, grad)
        flip = (node.result() / x).masked_fill(x == 0, 0)
        return grad * flip, grad.new_zeros(grad.shape) if node.needs(1) else None


@public
def copysign(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """The magnitude of ``input`` with the sign of ``other``."""
    return pointwise(CopySign(), input, other, out=out)


class Heaviside(Pointwise):
    accepts = REAL

    def compute(self, x: Array, at_zero: Array) -> Array:
        return np.where(x == 0, at_zero, x > 0)


@public
def heaviside(input: Tensor, values: Tensor, *, out: Tensor | None = None) -> Tensor:
    """0 where ``input`` is negative, 1 where it is positive, and ``values`` where it is zero."""
    for other in (values, out):
        if is_tensor(other) and other._dtype is not input._dtype:
            raise RuntimeError(f"heaviside needs one dtype, got {input.dtype} and {other.dtype}")
    return pointwise(Heaviside(), input, values, out=out)


abs_, sgn_, heaviside_ = in_place_by_out(abs), in_place_by_out(sgn), in_place_by_out(heaviside)
absolute, absolute_ = abs, abs_
sign_ = in_place_by_out(sign)
copysign_ = in_place_by_out(copysign)
