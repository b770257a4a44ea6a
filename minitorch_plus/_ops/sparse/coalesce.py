"""Merges the entries of a sparse tensor that lie at one place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core.coo_array import CooArray
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference import sparse
from .entries import stored

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Coalesce(Op):
    def forward_sparse(self, x: CooArray) -> CooArray:
        return sparse.coalesce(x)

    def backward(self, grad: Tensor) -> Gradients:
        return grad


def coalesce(input: Tensor) -> Tensor:
    """The same sparse tensor with sorted, distinct coordinates; itself, if it has them."""
    return input if stored(input, "coalesce").coalesced else apply(Coalesce(), input)
