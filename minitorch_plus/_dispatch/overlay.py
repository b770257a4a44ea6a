"""The most general view."""

from __future__ import annotations

from typing import Any

from .._core import Spec
from .graph.op_node import Gradients, OpNode
from .graph.region import Region
from .graph.relocate import gradient_of_base
from .view_primitive import ViewPrimitive
from .wrapping import Tensor


class Overlay(ViewPrimitive):
    """Any geometry over the operand's storage. The second operand is its start, in bytes."""

    spec: Spec
    saves = (1,)

    def infer(self, x: Spec, shift: type) -> Spec:
        return self.spec

    def start(self, x: Spec, shift: Any) -> int:
        return int(shift)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        shift: Any = node.input(1)
        return gradient_of_base(grad, Region(node.input_spec()), Region(self.spec, shift))

    def name(self) -> str:
        return "AsStrided"
