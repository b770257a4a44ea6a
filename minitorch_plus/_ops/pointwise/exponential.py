"""Exponentials and logarithms."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..arguments import Operand
from ..forms import in_place_by_out
from .analytic import Analytic
from .pointwise import FLOATS, INEXACT, REAL, Pointwise, operand, pointwise


class Exp(Pointwise):
    compute = np.exp
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * node.result().conj()


@public
def exp(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """:math:`e^x`, element by element.

    Example:
        >>> torch.tensor([0.0, 1.0]).exp()
        tensor([1.0000, 2.7183])
    """
    return pointwise(Exp(), input, out=out)


class Exp2(Pointwise):
    compute = np.exp2
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * node.result().conj() * math.log(2)


@public
def exp2(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """:math:`2^x`, element by element."""
    return pointwise(Exp2(), input, out=out)


class Expm1(Pointwise):
    compute = np.expm1
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * (node.result().conj() + 1)


@public
def expm1(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """:math:`e^x - 1`, accurate near zero.

    Example:
        >>> tiny = torch.tensor(1e-10)
        >>> tiny.expm1(), tiny.exp() - 1
        (tensor(1.0000e-10), tensor(0.))
    """
    return pointwise(Expm1(), input, out=out)


class Log(Analytic):
    compute = np.log

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad / node.input().conj()


@public
def log(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The natural logarithm. It is ``-inf`` at zero, and NaN below.

    Example:
        >>> torch.tensor([0.0, 1.0, 10.0]).log()
        tensor([  -inf, 0.0000, 2.3026])
    """
    return pointwise(Log(), input, out=out)


class Log2(Analytic):
    compute = np.log2

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (x * math.log(2))


@public
def log2(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The logarithm to base 2. It is ``-inf`` at zero, and NaN below.

    Example:
        >>> torch.tensor([1.0, 8.0, 10.0]).log2()
        tensor([0.0000, 3.0000, 3.3219])
    """
    return pointwise(Log2(), input, out=out)


class Log10(Analytic):
    compute = np.log10

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (x * math.log(10))


@public
def log10(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The logarithm to base 10.

    Example:
        >>> torch.tensor([2.0, 1000.0]).log10()
        tensor([0.3010, 3.0000])
    """
    return pointwise(Log10(), input, out=out)


class Log1p(Analytic):
    def compute(self, x: Array) -> Array:
        if x.dtype.kind != "c":
            return np.log1p(x)
        # NumPy adds the 1 first, which loses a small real part.
        near = 0.5 * np.log1p(x.real * (2 + x.real) + x.imag * x.imag)
        return np.where(np.abs(x) < 0.5, near + 1j * np.angle(1 + x), np.log(1 + x))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad / (node.input().conj() + 1)


@public
def log1p(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r""":math:`\log(1 + x)`, accurate near zero.

    Example:
        >>> tiny = torch.tensor(1e-10)
        >>> tiny.log1p(), (1 + tiny).log()
        (tensor(1.0000e-10), tensor(0.))
    """
    return pointwise(Log1p(), input, out=out)


class LogAddExp(Pointwise):
    accepts = INEXACT
    saves = (0, 1)
    log_base = 1.0

    def compute(self, a: Array, b: Array) -> Array:
        if a.dtype.kind != "c":
            gap = np.where(a == b, 0, -abs(a - b))  # for equal infinities too
            return np.maximum(a, b) + np.log1p(np.exp(gap))
        rising = a.real < b.real
        high: Array = np.where(rising, b, a)
        low: Array = np.where(rising, a, b)
        return np.where(np.isneginf(low.real), high, high + np.log1p(np.exp(low - high)))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        lead = ((node.input(0) - node.input(1)) * self.log_base).conj()
        return (
            grad * lead.sigmoid() if node.needs(0) else None,
            grad * (-lead).sigmoid() if node.needs(1) else None,
        )


@public
def logaddexp(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``log(exp(input) + exp(other))``, without overflow on the way."""
    return pointwise(LogAddExp(), input, other, out=out)


class LogAddExp2(LogAddExp):
    accepts = FLOATS
    log_base = math.log(2)

    def compute(self, a: Array, b: Array) -> Array:
        return np.logaddexp2(a, b)


@public
def logaddexp2(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``log2(2**input + 2**other)``, without overflow on the way."""
    return pointwise(LogAddExp2(), input, other, out=out)


class Xlogy(Pointwise):
    accepts = REAL
    to_float = True
    saves = (0, 1)
    offset = 0

    def compute(self, x: Array, y: Array) -> Array:
        y = y if hasattr(y, "dtype") else x.dtype.type(y)
        product = x * (np.log1p(y) if self.offset else np.log(y))
        return np.where((x == 0) & ~np.isnan(y), 0, product)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, y = operand(node, 0, grad), operand(node, 1, grad)
        by_x = None
        if node.needs(0):
            by_x = pointwise(type(self)(), grad, y).masked_fill((x == 0) & (y <= -self.offset), 0)
        return by_x, grad * x / (y + self.offset) if node.needs(1) else None


@public
def xlogy(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input * log(other)``, but 0 where ``input`` is 0 and ``other`` is not NaN."""
    return pointwise(Xlogy(), input, other, out=out)


class Xlog1py(Xlogy):
    offset = 1


@public
def xlog1py(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input * log1p(other)``, but 0 where ``input`` is 0 and ``other`` is not NaN."""
    return pointwise(Xlog1py(), input, other, out=out)


exp_ = in_place_by_out(exp)
exp2_ = in_place_by_out(exp2)
expm1_ = in_place_by_out(expm1)
log_ = in_place_by_out(log)
log2_ = in_place_by_out(log2)
log10_ = in_place_by_out(log10)
log1p_ = in_place_by_out(log1p)
xlogy_ = in_place_by_out(xlogy)
