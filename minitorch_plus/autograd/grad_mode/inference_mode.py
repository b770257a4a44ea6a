"""Stops recording, in a way that code further in can't undo."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ..._core import state
from ..._dispatch import Tensor, public
from ..._dispatch.inference import inferring
from ._decorating import run_inside

Function = TypeVar("Function", bound=Callable[..., Any])


class inference_mode:
    """A context or decorator like ``no_grad``, inside which ``enable_grad`` has no effect.

    New tensors are *inference tensors*: outside, they can't be written to, be saved for backward
    or start to require a gradient, but a clone of one can. ``inference_mode(False)`` resumes
    recording.

    Example:
        >>> x = torch.ones(1, requires_grad=True)
        >>> with torch.inference_mode(), torch.enable_grad():
        ...     (x * 2).requires_grad
        False
    """

    def __new__(cls, mode: bool | Callable[..., Any] = True) -> Any:
        return run_inside(cls, mode) if callable(mode) else super().__new__(cls)

    def __init__(self, mode: bool | Callable[..., Any] = True) -> None:
        self.mode = bool(mode)
        self._outer: list[tuple[bool, bool]] = []

    def __enter__(self) -> None:
        inferring.append(None)
        self._outer.append((state.inference, state.grad_enabled))
        state.inference, state.grad_enabled = self.mode, not self.mode

    def __exit__(self, *exception: object) -> None:
        state.inference, state.grad_enabled = self._outer.pop()
        inferring.pop()

    def __call__(self, function: Function) -> Function:
        return run_inside(lambda: inference_mode(self.mode), function)


def is_inference_mode_enabled() -> bool:
    """Whether this thread is inside ``inference_mode``."""
    return state.inference


@public
def is_inference(input: Tensor) -> bool:
    """Whether the tensor, or the one that it is a view of, was made in ``inference_mode``."""
    return input.is_inference()
