"""A sparse tensor with another's coordinates and layout."""

from __future__ import annotations

from ..._core import Array, CooArray, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from .values_at import ValuesAt


class WithValues(Primitive):
    """The result shares the memory of the values, of which there is one for each entry."""

    saves = (0,)

    def infer(self, pattern: Spec, values: Spec) -> Spec:
        return pattern.like(None, values.dtype).stored_as(pattern.layout)

    def forward_sparse(self, pattern: CooArray, values: Array) -> CooArray:
        return pattern.with_values(values)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return None, bind(ValuesAt(False), grad, node.input(0)._indices())
