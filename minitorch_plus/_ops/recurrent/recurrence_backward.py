"""The gradients of a recurrence."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any

from ..._core import Array, Spec, state
from ..._dispatch import Fused, Tensor
from ..._kernels.reference.matmul import matmul
from ..._transforms import gradients

if TYPE_CHECKING:
    from .recurrence import Recurrence


class RecurrenceBackward(Fused):
    """Its operands are the recurrence's by-products, its results' gradients, and its operands."""

    recurrence: Recurrence
    wanted: tuple[bool, ...]

    def infer(self, before: Spec, gates: Spec, *others: Any) -> Any:
        if before.dtype.is_complex:
            return NotImplemented
        pairs = zip(others[-len(self.wanted) :], self.wanted, strict=True)
        return tuple(spec.like() if wanted else None for spec, wanted in pairs)

    def forward(self, before: Array, gates: Array, *others: Any) -> Any:
        n = 1 + self.recurrence.state_count
        grad_hidden, *grads = self.recurrence.gradients(
            before, gates, *others[:n], *others[2 * n :]
        )
        grad_weight = matmul(grad_hidden.T, before, None) if self.wanted[n] else None
        return *grads[:n], grad_weight, *grads[n:]

    def decompose(self, before: Tensor, gates: Tensor, *others: Any) -> Any:
        n = 1 + self.recurrence.state_count
        recording, state.grad_enabled = state.grad_enabled, True
        try:
            # Fresh nodes, so that the walk stops here even if one input descends from another.
            inputs: list[Any] = [x if x is None else x.clone() for x in others[n:-1]]
            pairs = zip(self.recurrence.decompose(*inputs, others[-1]), others[:n], strict=True)
            outputs, seeds = zip(*[pair for pair in pairs if pair[0].requires_grad], strict=True)
            leaves = list(itertools.compress(inputs, self.wanted))
            found = iter(gradients.grad(outputs, leaves, seeds, True, recording, allow_unused=True))
        finally:
            state.grad_enabled = recording
        return tuple(next(found) if wanted else None for wanted in self.wanted)
