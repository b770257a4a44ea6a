"""The node at the border of a module that has backward hooks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...._tensor import Tensor
from ....autograd import Function


class Border(Function):
    """Passes tensors on unchanged, and their gradients back through ``relay``."""

    @staticmethod
    def forward(ctx: Any, relay: Callable[..., Any], *tensors: Tensor) -> tuple[Tensor, ...]:
        ctx.relay = relay
        ctx.set_materialize_grads(False)
        return tensors

    @staticmethod
    def backward(ctx: Any, *grads: Tensor | None) -> tuple[Tensor | None, ...]:
        return None, *ctx.relay(grads)
