"""The recurrence of long short-term memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array, Shape
from ..._dispatch import Tensor
from ..._kernels.reference import recurrent as kernels
from ..products.linear import linear
from .recurrence import Recurrence


class Lstm(Recurrence):
    saved_gates, state_count = 6, 2

    def extra_shape(self, shown: int, size: int) -> Shape:
        return shown, size

    def step(
        self, x: Tensor, h: Tensor, c: Tensor, weight: Tensor, projection: Tensor | None
    ) -> Sequence[Tensor]:
        write, forget, candidate, read = (x + linear(h, weight)).chunk(4, 1)
        c = forget.sigmoid() * c + write.sigmoid() * candidate.tanh()
        h = read.sigmoid() * c.tanh()
        return h if projection is None else linear(h, projection), c

    def forward(self, *arrays: Array) -> Any:
        return kernels.lstm(*arrays)

    def gradients(self, before: Array, gates: Array, *others: Array) -> Sequence[Any]:
        grad, grad_h, grad_c, weight, projection, steps = others
        grads = kernels.lstm_gradients(grad, grad_h, grad_c, gates, weight, projection, steps)
        return grads[0], *grads
