"""Dot products of chosen pairs of rows."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor
from ..._kernels.reference.embedding import row_products
from ..._kernels.reference.indexing import check_bounds


class RowProducts(Fused):
    """``a[of_a[i]] @ b[of_b[i]]``, for each ``i``: the gradient of the scales of picked rows."""

    def infer(self, a: Spec, of_a: Spec, b: Spec, of_b: Spec) -> Spec:
        return a.like(of_a.shape)

    def forward(self, a: Array, of_a: Array, b: Array, of_b: Array) -> Array:
        return row_products(a, check_bounds(of_a, len(a), 0), b, check_bounds(of_b, len(b), 0))

    def decompose(self, a: Tensor, of_a: Tensor, b: Tensor, of_b: Tensor) -> Tensor:
        return (a.index_select(0, of_a) * b.index_select(0, of_b)).sum(1)
