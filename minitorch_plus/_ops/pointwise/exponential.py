"""Exponentials, logarithms and roots."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...engine.op import Gradients
from .pointwise import Pointwise
from .signatures import unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Exp(Pointwise):
    """:math:`e^x`, element by element."""

    compute = np.exp
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad * self.result().conj()


class Log(Pointwise):
    """The natural logarithm, element by element."""

    compute = np.log
    to_float = True
    saves = (0,)

    def backward(self, grad: Tensor) -> Gradients:
        return grad / self.input().conj()


class Sqrt(Pointwise):
    """The square root, element by element."""

    compute = np.sqrt
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad / (2 * self.result().conj())


exp, exp_ = unary("exp", Exp)
log, log_ = unary("log", Log)
sqrt, sqrt_ = unary("sqrt", Sqrt)
