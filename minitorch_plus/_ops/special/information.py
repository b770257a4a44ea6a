"""Log-odds and entropy."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...engine.op import Gradients
from ..arguments import tensor_function
from ..forms import in_place_by_out
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL, Pointwise, pointwise
from ..pointwise.signatures import unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Logit(Pointwise):
    accepts = REAL
    to_float = True
    saves = (0,)

    def __init__(self, eps: float | None) -> None:
        self.eps = None if eps is None or eps < 0 else float(eps)

    def compute(self, p: Array) -> Array:
        if self.eps is not None:
            p = np.where(p < self.eps, self.eps, np.minimum(p, 1 - self.eps))
        return np.log(p / (1 - p))

    def backward(self, grad: Tensor) -> Gradients:
        p, low = self.input(), self.eps or 0.0
        outside = math.nan if self.eps is None else 0.0
        return (grad / (p * (1 - p))).masked_fill((p < low) | (p > 1 - low), outside)


@tensor_function
def logit(input: Tensor, eps: float | None = None, *, out: Tensor | None = None) -> Tensor:
    """``log(p / (1 - p))``, the inverse of ``sigmoid``. ``eps`` clamps p to ``[eps, 1 - eps]``."""
    return pointwise(Logit(eps), input, out=out)


class Entr(Analytic):
    """``-input * log(input)``: 0 at zero, and minus infinity below."""

    accepts = REAL

    def compute(self, x: Array) -> Array:
        return np.where(x < 0, -math.inf, np.where(x == 0, 0, -x * np.log(x)))

    def slope(self, x: Tensor) -> Tensor:
        return -(1 + x.log())


logit_ = in_place_by_out(logit)
entr = unary("entr", Entr)[0]
