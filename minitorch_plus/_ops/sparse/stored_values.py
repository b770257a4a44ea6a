"""The values of a sparse tensor, entry by entry."""

from __future__ import annotations

from ..._core import UNKNOWN, Array, CooArray, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from ..._kernels.reference.copying import copy
from .with_values import WithValues


class StoredValues(Primitive):
    saves = (0,)

    def infer(self, x: Spec) -> Spec:
        return x.like((UNKNOWN,))

    def forward_sparse(self, x: CooArray) -> Array:
        return copy(x.values)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(WithValues(), node.input().detach(), grad.to_dense())

    def name(self) -> str:
        return "Values"
