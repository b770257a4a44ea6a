"""Hooks on every module of the process, for debuggers and profilers. They run before its own."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeAlias

from ...._dispatch.graph.removable_handle import HookTable, RemovableHandle, add_hook

Hook: TypeAlias = Callable[..., Any]

forward_pre: HookTable = OrderedDict()
forward: HookTable = OrderedDict()
forward_with_kwargs: HookTable = OrderedDict()
forward_always_called: HookTable = OrderedDict()
backward_pre: HookTable = OrderedDict()
backward: HookTable = OrderedDict()
registration: dict[str, HookTable] = {
    table: OrderedDict() for table in ("_parameters", "_buffers", "_modules")
}


def add_flagged_hook(
    table: HookTable, hook: Hook, prepend: bool, *flags: tuple[HookTable, bool]
) -> RemovableHandle:
    """Stores a hook, and marks it in each side table whose flag is set."""
    handle = RemovableHandle(table, extra_dict=[side for side, _ in flags])
    table[handle.id] = hook
    table.move_to_end(handle.id, last=not prepend)
    for side, flag in flags:
        if flag:
            side[handle.id] = True
    return handle


def register_module_forward_pre_hook(hook: Hook) -> RemovableHandle:
    """Like ``Module.register_forward_pre_hook``, for every module."""
    return add_hook(forward_pre, hook)


def register_module_forward_hook(
    hook: Hook, *, with_kwargs: bool = False, always_call: bool = False
) -> RemovableHandle:
    """Like ``Module.register_forward_hook``, for every module."""
    flags = (forward_with_kwargs, with_kwargs), (forward_always_called, always_call)
    return add_flagged_hook(forward, hook, False, *flags)


def register_module_full_backward_pre_hook(hook: Hook) -> RemovableHandle:
    """Like ``Module.register_full_backward_pre_hook``, for every module."""
    return add_hook(backward_pre, hook)


def register_module_full_backward_hook(hook: Hook) -> RemovableHandle:
    """Like ``Module.register_full_backward_hook``, for every module."""
    return add_hook(backward, hook)


def register_module_parameter_registration_hook(hook: Hook) -> RemovableHandle:
    """Calls ``hook(module, name, parameter)`` on each registration; it may return another."""
    return add_hook(registration["_parameters"], hook)


def register_module_buffer_registration_hook(hook: Hook) -> RemovableHandle:
    """Calls ``hook(module, name, buffer)`` on each registration; it may return another."""
    return add_hook(registration["_buffers"], hook)


def register_module_module_registration_hook(hook: Hook) -> RemovableHandle:
    """Calls ``hook(module, name, submodule)`` on each registration; it may return another."""
    return add_hook(registration["_modules"], hook)
