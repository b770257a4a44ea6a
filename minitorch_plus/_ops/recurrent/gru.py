"""The recurrence of gated recurrent units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._kernels.reference import recurrent as kernels
from ..._kernels.reference.summation import sum_axes
from ..products.linear import linear
from .recurrence import Recurrence

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Gru(Recurrence):
    def step(self, x: Tensor, h: Tensor, weight: Tensor, bias: Tensor | None) -> Sequence[Tensor]:
        inputs, hidden = x.chunk(3, 1), linear(h, weight, bias).chunk(3, 1)
        reset, update = (inputs[0] + hidden[0]).sigmoid(), (inputs[1] + hidden[1]).sigmoid()
        candidate = (inputs[2] + reset * hidden[2]).tanh()
        return (candidate + update * (h - candidate),)

    def forward(self, x: Array, h: Array, weight: Array, bias: Array | None) -> Any:
        out, h, before, gates = kernels.gru(x, h, weight, bias, self.steps)
        self.keep(before, gates)
        return out, h

    def fused_backward(self, grad: Array, grad_h: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        before, gates = self.kept()
        grad_x, grad_h, grad_hidden = kernels.gru_gradients(
            grad, grad_h, before, gates, self.input_array(2), self.steps
        )
        grad_bias = sum_axes(grad_hidden, (0,), False) if self.needs(3) else None
        return grad_x, grad_h, self.weight_gradient(grad_hidden, before), grad_bias
