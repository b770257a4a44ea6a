"""The base of activations whose gradient is a single element-wise op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...core.arrays import Array
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ...kernels.reference.elementwise import SMALL, map_elements, map_into
from ..arguments import require_tensor
from ..pointwise.pointwise import FLOATS, Pointwise, pointwise
from .activation_backward import ActivationBackward

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Activation(Pointwise):
    """A function of one tensor. *Saved* means its input, or its result if ``saves_result``."""

    accepts = FLOATS
    saves: Sequence[int] = (0,)
    reuses_gradient = True

    def chain(self, saved: Array, grad: Array) -> Array:
        """``grad`` times the derivative, on arrays."""
        raise NotImplementedError

    def curvature(self, saved: Tensor) -> Tensor | float:
        """How the derivative changes with what was saved."""
        return 0.0

    def chain_formula(self) -> tuple[Any, ...] | None:
        """The ``formula`` of ``chain``."""
        return self.formula and (self.formula[0] + "_backward", *self.formula[1:])

    def backward(self, grad: Tensor) -> Gradients:
        saved = self.result() if self.saves_result else self.input()
        return pointwise(ActivationBackward(self), saved.conj(), grad)

    def fused_backward(self, grad: Array, spare: bool = False) -> Any:
        saved = self.result() if self.saves_result else self.input()
        values = saved._values
        if values.dtype != grad.dtype or grad.dtype.char not in "fd":
            return NotImplemented
        if saved._data is not None and not values.flags.c_contiguous:
            return NotImplemented  # the gradient is to show such strides too
        operands = values, grad
        if spare and grad.size > SMALL and grad.strides == values.strides:
            return (map_into(grad, self.chain, operands, self.chain_formula()),)
        return (map_elements(self.chain, operands, self.chain_formula()),)


def activate(op: Pointwise, input: Tensor, inplace: bool = False) -> Tensor:
    """Applies an op of one operand, for a function with an ``inplace`` argument."""
    if not is_tensor(input):
        require_tensor(input, type(op).__name__.lower())
    return pointwise(op, input, out=input if inplace else None)
