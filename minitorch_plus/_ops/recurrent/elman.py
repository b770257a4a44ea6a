"""The plain recurrence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array
from ..._dispatch import Tensor
from ..._kernels.reference import recurrent as kernels
from ..products.linear import linear
from .recurrence import Recurrence


class Elman(Recurrence):
    saved_gates = 1

    @property
    def relu(self) -> bool:
        return self.mode == "RNN_RELU"

    def step(self, x: Tensor, h: Tensor, weight: Tensor) -> Sequence[Tensor]:
        total = x + linear(h, weight)
        return (total.relu() if self.relu else total.tanh(),)

    def forward(self, x: Array, h: Array, weight: Array, steps: Array) -> Any:
        out, h, before = kernels.elman(x, h, weight, steps, self.relu)
        return out, h, before, out[None].copy()  # the caller may write to its own

    def gradients(self, before: Array, gates: Array, *others: Array) -> Sequence[Array]:
        grad, grad_h, weight, steps = others
        grad_x, grad_h = kernels.elman_gradients(grad, grad_h, gates[0], weight, steps, self.relu)
        return grad_x, grad_x, grad_h
