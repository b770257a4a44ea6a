"""A permutation of a tensor that no one needs afterwards."""

from __future__ import annotations

from ..._core import Array, Shape, Spec
from ..._dispatch import Primitive


class Reordered(Primitive):
    """The result takes over the memory, as it lies, and looks row-major."""

    order: Shape
    differentiable = widens = False

    def infer(self, x: Spec) -> Spec:
        return x.like([x.shape[dim] for dim in self.order])

    def forward(self, x: Array) -> Array:
        return x.transpose(self.order)

    def may_reuse(self) -> bool:
        return True
