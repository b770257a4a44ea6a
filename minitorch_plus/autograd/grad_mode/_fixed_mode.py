"""What ``no_grad`` and ``enable_grad`` share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from ..._core import state
from ._decorating import run_inside

Function = TypeVar("Function", bound=Callable[..., Any])


class FixedMode:
    """A context and a decorator, with or without parentheses, that sets the grad mode."""

    _enabled: ClassVar[bool]

    def __new__(cls, function: Callable[..., Any] | None = None) -> Any:
        return super().__new__(cls) if function is None else run_inside(cls, function)

    def __init__(self, function: Callable[..., Any] | None = None) -> None:
        self._outer: list[bool] = []

    def __enter__(self) -> None:
        self._outer.append(state.grad_enabled)
        state.grad_enabled = self._enabled and not state.inference

    def __exit__(self, *exception: object) -> None:
        state.grad_enabled = self._outer.pop()

    def __call__(self, function: Function) -> Function:
        return run_inside(type(self), function)
