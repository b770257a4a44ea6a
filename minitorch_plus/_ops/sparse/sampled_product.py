"""Some elements of a matrix product."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from ..._kernels.reference.sparse_products import sampled_product
from .assemble import Assemble


class SampledProduct(Primitive):
    """The elements of ``a @ b`` at some coordinates, for which the rest are not computed."""

    saves = (0, 1, 2)

    def infer(self, indices: Spec, a: Spec, b: Spec) -> Spec:
        return a.like(indices.shape[1:])

    def forward(self, indices: Array, a: Array, b: Array) -> Array:
        return sampled_product(indices, a, b)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        indices, a, b = map(node.input, range(3))
        spread = bind(Assemble((*a.shape[:-1], b.shape[-1]), False), indices, grad)
        return (
            None,
            spread @ b.mH if node.needs(1) else None,
            a.mH @ spread if node.needs(2) else None,
        )
