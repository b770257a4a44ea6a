"""How far the probability of a logit is from its target."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor
from ..pointwise.pointwise import Pointwise


class LogitError(Pointwise):
    """``sigmoid(x) - target``, which keeps its digits when both are near 0 or near 1."""

    saves = (0,)

    def compute(self, x: Array, target: Array) -> Array:
        odds = np.exp(-np.abs(x))
        unlikely = odds / (odds + 1)
        return np.where(x > 0, (1 - target) - unlikely, unlikely - target)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input(0)
        return grad * x.sigmoid() * (-x).sigmoid(), -grad if node.needs(1) else None
