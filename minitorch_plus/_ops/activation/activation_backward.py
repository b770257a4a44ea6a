"""The gradient of an activation, as an op that has a gradient too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, Kernel, OpNode, Tensor, is_sparse
from ..._kernels.reference.elementwise import map_into
from ..pointwise.pointwise import Pointwise, pointwise
from ..sparse.coalesce import merged
from ..sparse.entries import entry_values, with_values

if TYPE_CHECKING:
    from .activation import Activation


class ActivationBackward(Pointwise):
    """``grad`` times the activation's derivative. The operands are ``(saved, grad)``."""

    activation: Activation
    spare: bool = False
    saves = (0, 1)

    def compute(self, saved: Array, grad: Array) -> Array:
        return self.activation.chain(saved, grad)

    def fused(self, allocate: Kernel, most: int, saved: Array, grad: Array) -> Array:
        alike = (grad.shape, grad.strides, grad.dtype) == (saved.shape, saved.strides, saved.dtype)
        if self.spare and alike:
            return map_into(grad, self.compute, (saved, grad), most)
        return super().fused(allocate, most, saved, grad)

    def decompose_sparse(self, saved: Tensor, grad: Tensor) -> Tensor:
        op = ActivationBackward(self.activation)
        if not is_sparse(grad):
            return pointwise(op, saved.to_dense(), grad)
        grad = merged(grad)
        values = pointwise(op, entry_values(saved.sparse_mask(grad)), entry_values(grad))
        return with_values(grad, values)

    def may_reuse(self) -> bool:
        return self.spare

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        activation, saved = self.activation, node.input(0)
        return (
            activation.bend(saved, grad, node.input(1)) if node.needs(0) else None,
            pointwise(ActivationBackward(activation), saved.conj(), grad)
            if node.needs(1)
            else None,
        )
