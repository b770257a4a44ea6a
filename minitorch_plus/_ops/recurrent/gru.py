"""The recurrence of gated recurrent units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array
from ..._dispatch import Tensor
from ..._kernels.reference import recurrent as kernels
from ..._kernels.reference.summation import sum_axes
from ..products.linear import linear
from .recurrence import Recurrence


class Gru(Recurrence):
    saved_gates = 4

    def step(self, x: Tensor, h: Tensor, weight: Tensor, bias: Tensor | None) -> Sequence[Tensor]:
        inputs, hidden = x.chunk(3, 1), linear(h, weight, bias).chunk(3, 1)
        reset, update = (inputs[0] + hidden[0]).sigmoid(), (inputs[1] + hidden[1]).sigmoid()
        candidate = (inputs[2] + reset * hidden[2]).tanh()
        return (candidate + update * (h - candidate),)

    def forward(self, x: Array, h: Array, weight: Array, bias: Array | None, steps: Array) -> Any:
        return kernels.gru(x, h, weight, bias, steps)

    def gradients(self, before: Array, gates: Array, *others: Array) -> Sequence[Any]:
        grad, grad_h, weight, bias, steps = others
        *grads, grad_hidden = kernels.gru_gradients(grad, grad_h, before, gates, weight, steps)
        return grad_hidden, *grads, None if bias is None else sum_axes(grad_hidden, (0,), False)
