"""The elements of a tensor at some coordinates."""

from __future__ import annotations

from ..._core import SPARSE, Array, CooArray, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from ..._kernels.reference.sparse import gather


class ValuesAt(Primitive):
    """It and ``Assemble`` are each other's derivatives. ``coalesced`` describes the coordinates."""

    coalesced: bool
    saves = (1,)
    widens = False

    def infer(self, x: Spec, indices: Spec) -> Spec:
        count, entries = indices.shape
        return x.like((entries, *x.shape[count:]))

    def forward(self, x: Array | CooArray, indices: Array) -> Array:
        return gather(x, indices)

    forward_sparse = forward

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        from .assemble import Assemble

        x = node.input_spec()
        spread = bind(Assemble(x.shape, self.coalesced), node.input(1), grad.to_dense())
        return spread.to_sparse(layout=x.layout) if x.form == SPARSE else spread.to_dense()
