"""Marks a ``backward`` that can't be differentiated."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..._core import state
from ..._dispatch import is_tensor
from ..grad_mode import no_grad
from .function import Function


class Undifferentiable(Function):
    """Hands on the results that it is given, with a history that raises when it is walked."""

    @staticmethod
    def forward(ctx: Any, results: tuple[Any, ...], *sources: Any) -> tuple[Any, ...]:
        return tuple(result.detach() if is_tensor(result) else result for result in results)

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> Any:
        raise RuntimeError(
            "trying to differentiate twice a function that was marked with @once_differentiable"
        )


def once_differentiable(fn: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates a ``backward``: it is not recorded, and a second derivative of it is an error."""

    @functools.wraps(fn)
    def backward(ctx: Any, *grads: Any) -> Any:
        with no_grad():
            results = fn(ctx, *grads)
        if not state.grad_enabled:
            return results
        if isinstance(results, tuple):
            return Undifferentiable.apply(results, *grads)
        return Undifferentiable.apply((results,), *grads)[0]

    return backward
