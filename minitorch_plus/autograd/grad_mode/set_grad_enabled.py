"""Turns recording on or off."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ..._core import state
from ._decorating import run_inside

Function = TypeVar("Function", bound=Callable[..., Any])


class set_grad_enabled:
    """Turns the recording of ops on or off in this thread.

    A plain call lasts; a ``with`` block or a decorated function restores the old setting.

    Example:
        >>> with torch.set_grad_enabled(False):
        ...     torch.is_grad_enabled()
        False
    """

    def __init__(self, mode: bool) -> None:
        if not isinstance(mode, bool):
            raise TypeError(f"set_grad_enabled(): mode must be a bool, not {mode!r}")
        self.mode, self.prev = mode, state.grad_enabled
        self.__enter__()

    def __enter__(self) -> None:
        state.grad_enabled = self.mode and not state.inference

    def __exit__(self, *exception: object) -> None:
        state.grad_enabled = self.prev

    def __call__(self, function: Function) -> Function:
        state.grad_enabled = self.prev
        return run_inside(lambda: set_grad_enabled(self.mode), function)


def is_grad_enabled() -> bool:
    """Whether this thread records ops for autograd, as it does outside ``no_grad``.

    Example:
        >>> with torch.no_grad():
        ...     torch.is_grad_enabled()
        False
    """
    return state.grad_enabled
