"""The mode that is active while autocast is on. Its rules are in ``_ops/autocasting.py``."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..core.thread_state import state
from .mode import Mode
from .op import Op

if TYPE_CHECKING:
    from ..core.dtype import dtype
    from .node import Node


class AutocastMode(Mode):
    """Autocast for one type of device. A thread has at most one for each."""

    changes_results = True

    def __init__(self, device_type: str, low: dtype) -> None:
        self.device_type = device_type
        self.low = low

    def backward(self, node: Node, proceed: Callable[[], Sequence[Any]]) -> Sequence[Any]:
        # An op's derivative works in the dtypes that its forward did.
        return without_autocast(proceed) if isinstance(node, Op) else proceed()


def active_autocast(device_type: str) -> AutocastMode | None:
    """This thread's mode for a type of device."""
    for mode in reversed(state.modes):
        if isinstance(mode, AutocastMode) and mode.device_type == device_type:
            return mode
    return None


def replace_autocast(device_type: str, new: AutocastMode | None) -> AutocastMode | None:
    """Changes that mode, and returns the old one. None leaves no mode for ops to pay for."""
    old = active_autocast(device_type)
    others = tuple(mode for mode in state.modes if mode is not old)
    state.modes = others if new is None else (*others, new)
    return old


def without_autocast(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Calls a function with autocast off on every device."""
    modes = state.modes
    state.modes = tuple(mode for mode in modes if not isinstance(mode, AutocastMode))
    try:
        return function(*args, **kwargs)
    finally:
        state.modes = modes
