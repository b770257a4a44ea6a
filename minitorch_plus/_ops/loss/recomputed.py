"""Trades time for memory: runs a function of tensors again when its gradient is needed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array, Spec, state
from ..._dispatch import ALL, Gradients, OpNode, Primitive, Tensor, bind, decomposed, is_tensor
from ..._transforms import gradients
from ..._transforms.autocast import without_autocast


class Recomputed(Primitive):
    """Gives the first operand, which ``function`` made of the rest, one node as its history."""

    function: Callable[..., Tensor]
    saves = ALL
    widens = False
    jvp = batch = decomposed

    def infer(self, output: Spec, *inputs: Any) -> Spec:
        return output.like()

    def forward(self, output: Array, *inputs: Any) -> Array:
        return output

    def saved_inputs(self, wanted: Sequence[object]) -> range:
        return range(1, len(wanted))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        places, recording = self.saved_inputs(node.wanted()), state.grad_enabled
        state.grad_enabled = True
        try:
            # Views keep the inputs' gradients apart, even if one input was computed from another.
            inputs = [
                node.input(i).view_as(node.input(i)) if node.needs(i) else node.input(i)
                for i in places
            ]
            output = without_autocast(self.function, *inputs)
        finally:
            state.grad_enabled = recording
        wanted = [value for i, value in enumerate(inputs, 1) if node.needs(i)]
        found = iter(gradients.grad(output, wanted, grad, create_graph=recording))
        return [next(found) if needed else None for needed in node.wanted()]

    def decompose(self, output: Tensor, *inputs: Any) -> Tensor:
        return self.function(*inputs)


def recomputed(function: Callable[..., Tensor], *inputs: Any) -> Tensor:
    """``function(*inputs)``, of which the graph keeps nothing but the inputs."""
    output = without_autocast(function, *[x.detach() if is_tensor(x) else x for x in inputs])
    return bind(Recomputed(function), output, *inputs)
