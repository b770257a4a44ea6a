"""The gradient of an activation, as an op that has a gradient too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.op import Gradients
from ..pointwise.pointwise import Pointwise, conj, pointwise

if TYPE_CHECKING:
    from ..._tensor import Tensor
    from .activation import Activation


class ActivationBackward(Pointwise):
    """``grad`` times the activation's derivative. The operands are ``(saved, grad)``."""

    saves = (0, 1)

    def __init__(self, activation: Activation) -> None:
        self.activation = activation
        self.compute, self.formula = activation.chain, activation.chain_formula()

    def backward(self, grad: Tensor) -> Gradients:
        activation, saved = self.activation, self.input(0)
        return (
            grad * conj(self.input(1) * activation.curvature(saved)) if self.needs(0) else None,
            pointwise(ActivationBackward(activation), saved.conj(), grad)
            if self.needs(1)
            else None,
        )
