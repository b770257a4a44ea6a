"""A product of three real tensors and a number in one pass, as higher derivatives often are."""

from __future__ import annotations

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, bind
from .pointwise import FLOATS, Pointwise


class TripleProduct(Pointwise):
    scale: float = 1.0
    accepts = FLOATS
    saves = (0, 1, 2)

    def compute(self, a: Array, b: Array, c: Array) -> Array:
        return a * (b * (c * self.scale))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return [
            bind(self, grad, *map(node.input, others)) if node.needs(at) else None
            for at, others in enumerate([(1, 2), (0, 2), (0, 1)])
        ]
