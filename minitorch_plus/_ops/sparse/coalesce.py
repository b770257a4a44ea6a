"""Merges the entries of a sparse tensor that lie at one place."""

from __future__ import annotations

from ..._core import CooArray, Spec
from ..._core.layout import sparse_coo
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from ..._kernels.reference import sparse
from .entries import is_coalesced, is_merged, require_sparse


class Coalesce(Primitive):
    def infer(self, x: Spec) -> Spec:
        return x

    def forward_sparse(self, x: CooArray) -> CooArray:
        return sparse.coalesce(x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad


def coalesce(input: Tensor) -> Tensor:
    """The same COO tensor with sorted, distinct coordinates; itself, if it has them.

    Entries at the same place are added up.

    Example:
        >>> torch.sparse_coo_tensor([[2, 0, 2]], [1.0, 2.0, 3.0]).coalesce().values()
        tensor([2., 4.])
    """
    return input if is_coalesced(require_sparse(input, "coalesce", sparse_coo)) else merged(input)


def merged(input: Tensor) -> Tensor:
    """``coalesce`` for any sparse layout. It does not take the user's word for the order."""
    return input if is_merged(input) else bind(Coalesce(), input)
