"""Exponentials and logarithms."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array, namespace
from ...engine.op import Gradients
from .analytic import Analytic
from .pointwise import FLOATS, INEXACT, REAL, Pointwise, pointwise
from .signatures import binary, unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Exp(Pointwise):
    """:math:`e^x`, element by element."""

    compute = np.exp
    formula = ("exp",)
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad * self.result().conj()


class Exp2(Pointwise):
    """:math:`2^x`, element by element."""

    compute = np.exp2
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad * self.result().conj() * math.log(2)


class Expm1(Pointwise):
    """:math:`e^x - 1`, accurate near zero."""

    compute = np.expm1
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad * (self.result().conj() + 1)


class Log(Analytic):
    """The natural logarithm, element by element."""

    compute = np.log
    formula = ("log",)

    def backward(self, grad: Tensor) -> Gradients:
        return grad / self.input().conj()


class Log2(Analytic):
    """The logarithm to base 2."""

    compute = np.log2

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (x * math.log(2))


class Log10(Analytic):
    """The logarithm to base 10."""

    compute = np.log10

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (x * math.log(10))


class Log1p(Analytic):
    r""":math:`\log(1 + x)`, accurate near zero."""

    def compute(self, x: Array) -> Array:
        if x.dtype.kind != "c":
            return np.log1p(x)
        # NumPy adds the 1 first, which loses a small real part.
        near = 0.5 * np.log1p(x.real * (2 + x.real) + x.imag * x.imag)
        return np.where(np.abs(x) < 0.5, near + 1j * np.angle(1 + x), np.log(1 + x))

    def backward(self, grad: Tensor) -> Gradients:
        return grad / (self.input().conj() + 1)


class LogAddExp(Pointwise):
    """``log(exp(input) + exp(other))``, without overflow on the way."""

    accepts = INEXACT
    saves = (0, 1)
    log_base = 1.0

    def compute(self, a: Array, b: Array) -> Array:
        if a.dtype.kind != "c":
            return np.logaddexp(a, b)
        rising = a.real < b.real
        high: Array = np.where(rising, b, a)
        low: Array = np.where(rising, a, b)
        return np.where(np.isneginf(low.real), high, high + np.log1p(np.exp(low - high)))

    def backward(self, grad: Tensor) -> Gradients:
        lead = ((self.input(0) - self.input(1)) * self.log_base).conj()
        return (
            grad * lead.sigmoid() if self.needs(0) else None,
            grad * (-lead).sigmoid() if self.needs(1) else None,
        )


class LogAddExp2(LogAddExp):
    """``log2(2**input + 2**other)``, without overflow on the way."""

    accepts = FLOATS
    log_base = math.log(2)

    def compute(self, a: Array, b: Array) -> Array:
        return np.logaddexp2(a, b)


class Xlogy(Pointwise):
    """``input * log(other)``, but 0 where ``input`` is 0 and ``other`` is not NaN."""

    accepts = REAL
    to_float = True
    saves = (0, 1)
    offset = 0

    def compute(self, x: Array, y: Array) -> Array:
        y = namespace(y).asarray(y) if hasattr(y, "dtype") else x.dtype.type(y)
        product = x * (np.log1p(y) if self.offset else np.log(y))
        return np.where((x == 0) & ~np.isnan(y), 0, product)

    def backward(self, grad: Tensor) -> Gradients:
        x, y = self.operand(0, grad), self.operand(1, grad)
        by_x = None
        if self.needs(0):
            by_x = pointwise(type(self)(), grad, y).masked_fill((x == 0) & (y <= -self.offset), 0)
        return by_x, grad * x / (y + self.offset) if self.needs(1) else None


class Xlog1py(Xlogy):
    """``input * log1p(other)``, but 0 where ``input`` is 0 and ``other`` is not NaN."""

    offset = 1


exp, exp_ = unary("exp", Exp)
exp2, exp2_ = unary("exp2", Exp2)
expm1, expm1_ = unary("expm1", Expm1)
log, log_ = unary("log", Log)
log2, log2_ = unary("log2", Log2)
log10, log10_ = unary("log10", Log10)
log1p, log1p_ = unary("log1p", Log1p)
logaddexp = binary("logaddexp", LogAddExp, tensors=2)[0]
logaddexp2 = binary("logaddexp2", LogAddExp2, tensors=2)[0]
xlogy, xlogy_ = binary("xlogy", Xlogy)
xlog1py = binary("xlog1py", Xlog1py)[0]
