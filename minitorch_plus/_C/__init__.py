"""The switches of ``__torch_function__``, under the private names by which programs know them."""

from .._core import state
from .._dispatch.overriding.modes import (
    is_mode_active as _is_torch_function_mode_enabled,
    pop_mode as _pop_torch_function_stack,
    push_mode as _push_on_torch_function_stack,
)
from .._dispatch.overriding.takers import call_without_subclasses as _disabled_torch_function_impl
from ._disable_all import DisableTorchFunction
from ._disable_subclasses import DisableTorchFunctionSubclass

__all__ = [
    "DisableTorchFunction",
    "DisableTorchFunctionSubclass",
    "_disabled_torch_function_impl",
    "_is_torch_function_all_disabled",
    "_is_torch_function_enabled",
    "_is_torch_function_mode_enabled",
    "_len_torch_function_stack",
    "_pop_torch_function_stack",
    "_push_on_torch_function_stack",
]


def _is_torch_function_enabled() -> bool:
    return state.subclasses_override


def _is_torch_function_all_disabled() -> bool:
    return not state.modes_override


def _len_torch_function_stack() -> int:
    return len(state.function_modes)
