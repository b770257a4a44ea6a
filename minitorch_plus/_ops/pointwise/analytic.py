"""The base of functions of one variable that have a complex derivative."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ..._dispatch import Gradients, OpNode, Tensor
from .pointwise import Pointwise


class Analytic(Pointwise):
    """A subclass gives ``compute``, and its derivative at the input as ``slope``."""

    to_float = True
    saves: ClassVar[Sequence[int]] = (0,)

    def slope(self, x: Tensor) -> Tensor:
        raise NotImplementedError(f"the derivative of {type(self).__name__} is not implemented")

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * self.slope(node.input()).conj()
