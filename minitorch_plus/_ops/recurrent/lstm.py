"""The recurrence of long short-term memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._kernels.reference import recurrent as kernels
from ..products.linear import linear
from .recurrence import Recurrence

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Lstm(Recurrence):
    state_count = 2

    def step(
        self, x: Tensor, h: Tensor, c: Tensor, weight: Tensor, projection: Tensor | None
    ) -> Sequence[Tensor]:
        write, forget, candidate, read = (x + linear(h, weight)).chunk(4, 1)
        c = forget.sigmoid() * c + write.sigmoid() * candidate.tanh()
        h = read.sigmoid() * c.tanh()
        return h if projection is None else linear(h, projection), c

    def forward(self, x: Array, h: Array, c: Array, weight: Array, projection: Array | None) -> Any:
        out, h, c, before, gates = kernels.lstm(x, h, c, weight, projection, self.steps)
        self.keep(before, gates)
        return out, h, c

    def fused_backward(self, grad: Array, grad_h: Array, grad_c: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        before, gates = self.kept()
        grad_x, grad_h, grad_c, grad_projection = kernels.lstm_gradients(
            grad, grad_h, grad_c, gates, self.input_array(3), self.input_array(4), self.steps
        )
        return grad_x, grad_h, grad_c, self.weight_gradient(grad_x, before), grad_projection
