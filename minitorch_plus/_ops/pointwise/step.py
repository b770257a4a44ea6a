"""The base of functions that are flat between their jumps."""

from __future__ import annotations

from ..._dispatch import Gradients, OpNode, Tensor
from .pointwise import REAL_NUMBERS, Pointwise


class Step(Pointwise):
    """Its gradient is zero for every operand."""

    accepts = REAL_NUMBERS

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return [grad.new_zeros(grad.shape) if wanted else None for wanted in node.wanted()]
