"""The base of activations whose gradient is a single element-wise op."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, bind, is_tensor, require_tensor
from ..pointwise.pointwise import FLOATS, Pointwise, conj, pointwise
from .activation_backward import ActivationBackward


class Activation(Pointwise):
    """A function of one tensor. *Saved* means its input, or its result if ``saves_result``."""

    accepts = FLOATS
    saves: ClassVar[Sequence[int]] = (0,)

    def chain(self, saved: Array, grad: Array) -> Array:
        """``grad`` times the derivative, on arrays."""
        raise NotImplementedError

    def curvature(self, saved: Tensor) -> Tensor | float:
        """How the derivative changes with what was saved."""
        return 0.0

    def bend(self, saved: Tensor, a: Tensor, b: Tensor) -> Tensor:
        """``a * b`` times the curvature, as a gradient."""
        return a * conj(b * self.curvature(saved))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        saved = node.result() if self.saves_result else node.input()
        return bind(ActivationBackward(self, node.spare()), conj(saved), grad)


def activate(op: Pointwise, input: Tensor, inplace: bool = False) -> Tensor:
    """Applies an op of one operand, for a function with an ``inplace`` argument."""
    if not is_tensor(input):
        require_tensor(input, type(op).__name__.lower())
    return pointwise(op, input, out=input if inplace else None)
