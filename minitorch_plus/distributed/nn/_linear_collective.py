"""The derivative of any collective that is linear in the ranks' tensors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ..._tensor import Tensor
from ...autograd import Function

Collective: TypeAlias = Callable[..., Sequence[Tensor]]


class LinearCollective(Function):
    """Runs one collective on the way forward, and its transpose on the way back."""

    @staticmethod
    def forward(ctx: Any, run: Collective, transpose: Collective, *tensors: Tensor) -> Any:
        ctx.way_back = transpose, run
        return tuple(run(*tensors))

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        return None, None, *LinearCollective.apply(*ctx.way_back, *grads)


def linear(run: Collective, transpose: Collective, *tensors: Tensor) -> tuple[Tensor, ...]:
    return tuple(LinearCollective.apply(run, transpose, *tensors))
