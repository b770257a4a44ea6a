"""The plain recurrence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._kernels.reference import recurrent as kernels
from ..products.linear import linear
from .recurrence import Recurrence

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Elman(Recurrence):
    def __init__(self, steps: Array, relu: bool) -> None:
        self.steps, self.relu = steps, relu

    def step(self, x: Tensor, h: Tensor, weight: Tensor) -> Sequence[Tensor]:
        total = x + linear(h, weight)
        return (total.relu() if self.relu else total.tanh(),)

    def forward(self, x: Array, h: Array, weight: Array) -> Any:
        out, h, before = kernels.elman(x, h, weight, self.steps, self.relu)
        self.keep(before, out.copy())  # the caller may write to its own
        return out, h

    def fused_backward(self, grad: Array, grad_h: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        before, out = self.kept()
        grad_x, grad_h = kernels.elman_gradients(
            grad, grad_h, out, self.input_array(2), self.steps, self.relu
        )
        return grad_x, grad_h, self.weight_gradient(grad_x, before)
