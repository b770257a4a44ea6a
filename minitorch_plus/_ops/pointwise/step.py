"""The base of functions that are flat between their jumps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.op import Gradients
from .pointwise import REAL_NUMBERS, Pointwise

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Step(Pointwise):
    """Its gradient is zero for every operand."""

    accepts = REAL_NUMBERS

    def backward(self, grad: Tensor) -> Gradients:
        return [grad.new_zeros(edge[2]) if edge else None for edge in self._edges]
