"""The view that undoes a reduction's shape."""

from __future__ import annotations

from ..._core import Shape, Spec
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive


class Spread(ViewPrimitive):
    """Repeats a reduced tensor along ``axes``, up to the ``shape`` that was reduced."""

    axes: Shape
    keepdim: bool
    shape: Shape

    def infer(self, x: Spec) -> Spec:
        strides = [s for dim, s in enumerate(x.strides) if not (self.keepdim and dim in self.axes)]
        for axis in self.axes:
            strides.insert(axis, 0)
        return x.viewed(self.shape, strides)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.sum(self.axes, self.keepdim) if self.axes else grad
