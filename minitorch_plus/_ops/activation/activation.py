"""The base of activations whose gradient is a single element-wise op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ..arguments import require_tensor
from ..pointwise.pointwise import FLOATS, Pointwise, pointwise
from .activation_backward import ActivationBackward

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Activation(Pointwise):
    """A function of one tensor. *Saved* means its input, or its result if ``saves_result``."""

    accepts = FLOATS
    saves: Sequence[int] = (0,)

    def chain(self, saved: Array, grad: Array) -> Array:
        """``grad`` times the derivative, on arrays."""
        raise NotImplementedError

    def curvature(self, saved: Tensor) -> Tensor | float:
        """How the derivative changes with what was saved."""
        return 0.0

    def backward(self, grad: Tensor) -> Gradients:
        saved = self.result() if self.saves_result else self.input()
        return pointwise(ActivationBackward(self), saved.conj(), grad)


def activate(op: Pointwise, input: Tensor, inplace: bool = False) -> Tensor:
    """Applies an op of one operand, for a function with an ``inplace`` argument."""
    if not is_tensor(input):
        require_tensor(input, type(op).__name__.lower())
    return pointwise(op, input, out=input if inplace else None)
