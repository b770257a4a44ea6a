"""Log-odds and entropy."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..arguments import as_float
from ..forms import in_place_by_out
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL, Pointwise, pointwise


class Logit(Pointwise):
    accepts = REAL
    to_float = True
    saves = (0,)

    eps: float | None

    def compute(self, p: Array) -> Array:
        if self.eps is not None:
            p = np.where(p < self.eps, self.eps, np.minimum(p, 1 - self.eps))
        return np.log(p / (1 - p))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        p, low = node.input(), self.eps or 0.0
        outside = math.nan if self.eps is None else 0.0
        return (grad / (p * (1 - p))).masked_fill((p < low) | (p > 1 - low), outside)


@public
def logit(input: Tensor, eps: float | None = None, *, out: Tensor | None = None) -> Tensor:
    """``log(p / (1 - p))``, the inverse of ``sigmoid``. ``eps`` clamps p to ``[eps, 1 - eps]``."""
    return pointwise(Logit(None if eps is None or eps < 0 else as_float(eps)), input, out=out)


class Entr(Analytic):
    accepts = REAL

    def compute(self, x: Array) -> Array:
        return np.where(x < 0, -math.inf, np.where(x == 0, 0, -x * np.log(x)))

    def slope(self, x: Tensor) -> Tensor:
        return -(1 + x.log())


@public
def entr(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``-input * log(input)``: 0 at zero, and minus infinity below."""
    return pointwise(Entr(), input, out=out)


logit_ = in_place_by_out(logit)
