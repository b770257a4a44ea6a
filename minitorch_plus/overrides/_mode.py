"""An override of every call, whatever its arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from .._core import state
from .._dispatch.overriding.modes import pop_mode, push_mode


class TorchFunctionMode:
    """While it is entered, its ``__torch_function__`` is given each public call of this thread.

    That includes factories, which have no tensor among their arguments. The innermost mode is
    asked first, and is off while it answers, so ``func(*args, **kwargs)`` goes on to the next.

    Example:
        >>> class Doubles(torch.overrides.TorchFunctionMode):
        ...     def __torch_function__(self, func, types, args=(), kwargs=None):
        ...         result = func(*args, **kwargs or {})
        ...         return result.double() if func is torch.ones else result
        >>> with Doubles():
        ...     torch.ones(2).dtype
        torch.float64
    """

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Sequence[type],
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __torch_function__")

    def __enter__(self) -> Self:
        push_mode(self)
        return self

    def __exit__(self, *exception: object) -> None:
        pop_mode()


def _get_current_function_mode() -> Any:
    return state.function_modes[-1] if state.function_modes else None


def _get_current_function_mode_stack() -> list[Any]:
    return list(state.function_modes)


@contextmanager
def _pop_mode_temporarily() -> Iterator[Any]:
    mode = pop_mode()
    try:
        yield mode
    finally:
        push_mode(mode)
