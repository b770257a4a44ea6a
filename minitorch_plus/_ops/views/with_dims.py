"""Views in which only dimensions of size 1 come or go."""

from __future__ import annotations

from ..._core import Spec
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive
from ..arguments import new_shape


class WithDims(ViewPrimitive):
    """Keeps these dimensions and their strides. A None adds one that steps over the next."""

    dims: tuple[int | None, ...]

    def infer(self, x: Spec) -> Spec:
        shape, strides, reach = [], [], x.itemsize
        for dim in reversed(self.dims):
            shape.append(1 if dim is None else x.shape[dim])
            strides.append(reach if dim is None else x.strides[dim])
            reach = shape[-1] * strides[-1]
        return x.viewed(new_shape(shape[::-1]), strides[::-1])

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.reshape(node.input_shape())

    def name(self) -> str:
        return "View"
