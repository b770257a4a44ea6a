"""A product of matrices of which at least one is sparse."""

from __future__ import annotations

from typing import Any

from ..._core import SPARSE, Array, CooArray, Spec, state
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bilinear, bind, is_sparse
from ..._kernels.reference import sparse_products
from ..copying.copy import Copy
from ..views.permute import Permute
from .assemble import Assemble
from .change_layout import ChangeLayout
from .coalesce import Coalesce, merged
from .entries import raw_indices, with_values
from .sampled_product import SampledProduct
from .with_values import WithValues


class SparseMatmul(Primitive):
    """If it is ``masked``, a sparse operand's gradient covers only its own entries."""

    masked: bool
    saves = (0, 1)
    jvp = bilinear

    def infer(self, a: Spec, b: Spec) -> Spec:
        product = a.like((*a.shape[:-1], b.shape[-1]))
        return product.stored_as(a.layout) if a.form == b.form == SPARSE else product

    def forward_sparse(self, a: Array | CooArray, b: Array | CooArray) -> Array | CooArray:
        return sparse_products.matmul(a, b)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b = node.input(0), node.input(1)
        grad_a = self._gradient(a, node._edges[0], grad, b.mH) if node.needs(0) else None
        if not node.needs(1):
            return grad_a
        if b.ndim < a.ndim:  # the product sums over the batch
            a, grad = a.flatten(0, -2), grad.flatten(0, -2)
        return grad_a, self._gradient(b, node._edges[1], a.mH, grad)

    def _gradient(self, operand: Tensor, edge: Any, left: Tensor, right: Tensor) -> Tensor:
        if not is_sparse(operand):
            return (left @ right).to_dense()
        if not (self.masked or _only_entries_matter(edge[0])):
            return left @ right
        pattern = merged(operand.detach())
        if is_sparse(left) or is_sparse(right):
            return (left @ right).sparse_mask(pattern)
        return with_values(pattern, bind(SampledProduct(), raw_indices(pattern), left, right))

    def name(self) -> str:
        return "SparseProduct" if self.masked else "Matmul"


def _only_entries_matter(node: Any) -> bool:
    """Whether a gradient goes unseen to a list of values, so that it need not fill the matrix."""
    watched = getattr(state.backward_pass, "captured", None) or ()
    while isinstance(node, OpNode) and node._hooks is None and node not in watched:
        if not isinstance(node.plan.op, (ChangeLayout, Coalesce, Copy, Permute)):
            return isinstance(node.plan.op, (Assemble, WithValues))
        node = node._edges[0][0]  # type: ignore[index]
    return False
