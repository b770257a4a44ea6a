"""This thread's stack of modes."""

from __future__ import annotations

from typing import Any

from ..._core import state
from .gate import hold_open, let_go


def push_mode(mode: Any) -> None:
    """Makes a mode the innermost."""
    hold_open()
    state.function_modes += (mode,)


def pop_mode() -> Any:
    """Removes the innermost mode, and returns it."""
    if not state.function_modes:
        raise RuntimeError("trying to pop from an empty stack of TorchFunctionModes")
    mode, state.function_modes = state.function_modes[-1], state.function_modes[:-1]
    let_go()
    return mode


def is_mode_active() -> bool:
    """Whether a mode will see this thread's next call."""
    return bool(state.function_modes) and state.modes_override
