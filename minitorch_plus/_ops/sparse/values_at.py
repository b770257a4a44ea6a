"""The elements of a tensor at some coordinates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._core.coo_array import CooArray
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.sparse import gather

if TYPE_CHECKING:
    from ..._tensor import Tensor


class ValuesAt(Op):
    """It and ``Assemble`` are each other's derivatives."""

    widens = False

    def __init__(self, indices: Array) -> None:
        self.indices = indices

    def forward(self, x: Array | CooArray) -> Array:
        self.from_sparse = isinstance(x, CooArray)
        self.coalesced = self.from_sparse and x.coalesced and x.indices is self.indices
        return gather(x, self.indices)

    forward_sparse = forward

    def backward(self, grad: Tensor) -> Gradients:
        from .assemble import Assemble

        spread = apply(Assemble(self.indices, self.input_shape(), self.coalesced), grad.to_dense())
        return spread if self.from_sparse else spread.to_dense()
