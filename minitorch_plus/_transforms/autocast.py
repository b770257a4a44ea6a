"""The interpreter that is active while autocast is on. Its rules are in ``autocast_rules.py``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._core import state
from .._dispatch import Interpreter
from .autocast_rules import cast_by_rule

if TYPE_CHECKING:
    from .._core.dtype import dtype
    from .._dispatch.graph.node import Node


class Autocast(Interpreter):
    """Autocast for one type of device. A thread has at most one for each."""

    changes_results = True

    def __init__(self, device_type: str, low: dtype) -> None:
        self.device_type = device_type
        self.low = low

    def call(
        self, function: Callable[..., Any], proceed: Callable[..., Any], /, *args: Any, **named: Any
    ) -> Any:
        name = getattr(function, "_body", function).__name__  # which its aliases share
        cast = cast_by_rule(name, self.device_type, self.low, args, named)
        if cast is None:
            return proceed(*args, **named)
        return without_autocast(proceed, *cast[0], **cast[1])

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        # An op's derivative works in the dtypes that its forward did.
        return without_autocast(proceed) if node._of_primitive else proceed()


def active_autocast(device_type: str) -> Autocast | None:
    """This thread's autocast for a type of device."""
    return next((a for a in Autocast.active()[::-1] if a.device_type == device_type), None)


def replace_autocast(device_type: str, new: Autocast | None) -> Autocast | None:
    """Changes that one, and returns the old. None leaves no interpreter for ops to pay for."""
    old = active_autocast(device_type)
    others = tuple(entered for entered in state.interpreters if entered is not old)
    state.interpreters = others if new is None else (*others, new)
    return old


def without_autocast(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls a function with autocast off on every device."""
    stack, state.interpreters = state.interpreters, Autocast.others()
    try:
        return function(*args, **kwargs)
    finally:
        state.interpreters = stack
