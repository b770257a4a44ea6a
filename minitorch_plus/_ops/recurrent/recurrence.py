"""What the recurrent ops share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array, state
from ..._dispatch import ALL, Gradients
from ..._dispatch.adapter import Op
from ..._kernels.reference.matmul import matmul
from ..._transforms import gradients
from ..shaping.cat import cat

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Recurrence(Op):
    """From ``(x, *states, *weights)`` to ``(outputs, *states)``, packed as the kernels have them.

    A subclass gives its kernels, and ``step``: the same rule in tensor ops, which serves for
    higher derivatives.
    """

    saves = ALL
    state_count = 1

    def __init__(self, steps: Array) -> None:
        self.steps = steps

    def step(self, *args: Any) -> Sequence[Tensor]:
        """The next states, from one step's rows of ``x``, the states and the weights."""
        raise NotImplementedError

    def unrolled(self, x: Tensor, *others: Any) -> list[Tensor]:
        """The op's results, by ``step``."""
        states, weights = others[: self.state_count], others[self.state_count :]
        outputs = {}
        for first, n in self.steps.tolist():
            new = self.step(x[first : first + n], *(old[:n] for old in states), *weights)
            outputs[first] = new[0]
            states = tuple(cat([head, old[n:]]) for head, old in zip(new, states, strict=True))
        return [cat([outputs[first] for first in sorted(outputs)]), *states]

    def backward(self, *grads: Tensor) -> Gradients:
        places = range(len(self._edges))
        recording, state.grad_enabled = state.grad_enabled, True
        try:
            # Fresh nodes, so that the walk stops here even if one input descends from another.
            inputs = [x if x is None else x.clone() for x in map(self.input, places)]
            pairs = zip(self.unrolled(*inputs), grads, strict=True)
            outputs, seeds = zip(*[pair for pair in pairs if pair[0].requires_grad], strict=True)
            wanted = [place for place in places if self.needs(place)]
            found = gradients.grad(
                outputs, [inputs[i] for i in wanted], seeds, True, recording, allow_unused=True
            )
        finally:
            state.grad_enabled = recording
        return list(map(dict(zip(wanted, found, strict=True)).get, places))

    def weight_gradient(self, grad_gates: Array, before: Array) -> Array | None:
        """The gradient of the hidden-to-hidden weight, summed over time."""
        return matmul(grad_gates.T, before, None) if self.needs(1 + self.state_count) else None
