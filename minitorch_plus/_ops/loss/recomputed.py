"""Trades time for memory: runs a function of tensors again when its gradient is needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._core import Array, state
from ..._core.device import device
from ..._dispatch import ALL, Gradients
from ..._dispatch.adapter import Op, wrap
from ..._transforms import gradients

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Recomputed(Op):
    """One node for a whole function, which keeps nothing but the function's inputs."""

    saves = ALL
    widens = False

    def __init__(self, function: Callable[..., Tensor], where: device) -> None:
        self.function, self.where = function, where

    def forward(self, *arrays: Array) -> Array:
        return self.function(*[a if a is None else wrap(a, self.where) for a in arrays])._raw

    def backward(self, grad: Tensor) -> Gradients:
        count, recording = len(self._edges), state.grad_enabled
        state.grad_enabled = True
        try:
            # Views keep the inputs' gradients apart, even if one input was computed from another.
            inputs = [
                self.input(i).view_as(self.input(i)) if self.needs(i) else self.input(i)
                for i in range(count)
            ]
            output = self.function(*inputs)
        finally:
            state.grad_enabled = recording
        wanted = [value for i, value in enumerate(inputs) if self.needs(i)]
        found = iter(gradients.grad(output, wanted, grad, create_graph=recording))
        return [next(found) if self.needs(i) else None for i in range(count)]
