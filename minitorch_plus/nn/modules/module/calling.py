"""Calls a module: its ``forward``, with any hooks around it."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

from ...._compiler.region import Region
from ...._dispatch.graph.removable_handle import HookTable, RemovableHandle
from ...._kernels.pending import ahead, catch_up, run_ahead
from . import global_hooks as shared
from .backward_hooks import BackwardHooks
from .error_location import name_the_layer
from .global_hooks import Hook, add_flagged_hook, backward, backward_pre, forward, forward_pre
from .last_op_hooks import hook_last_op


class Calling:
    """``__call__``, and the hooks that it runs."""

    forward: Callable[..., Any]
    _forward_pre_hooks: HookTable
    _forward_pre_hooks_with_kwargs: HookTable
    _forward_hooks: HookTable
    _forward_hooks_with_kwargs: HookTable
    _forward_hooks_always_called: HookTable
    _backward_pre_hooks: HookTable
    _backward_hooks: HookTable
    _is_full_backward_hook: bool | None

    _runs_compiled = False

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        is_outermost = not ahead and run_ahead()
        try:
            if (
                self._forward_pre_hooks or self._forward_hooks
                or self._backward_pre_hooks or self._backward_hooks
                or forward_pre or forward or backward_pre or backward or self._runs_compiled
            ):  # fmt: skip
                if self._runs_compiled:
                    with Region():
                        return self._call_with_hooks(args, kwargs)
                return self._call_with_hooks(args, kwargs)
            return self.forward(*args, **kwargs) if kwargs else self.forward(*args)
        except Exception as error:
            name_the_layer(error)
            raise
        finally:
            if is_outermost:
                catch_up()

    def _call_with_hooks(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        result = None
        waiting = None
        try:
            args, kwargs = self._run_pre_hooks(args, kwargs)
            before = [*backward_pre.values(), *self._backward_pre_hooks.values()]
            full = self._backward_hooks.values() if self._is_full_backward_hook else ()
            after = [*backward.values(), *full]
            watcher = BackwardHooks(self, before, after) if before or after else None
            args = watcher.watch_inputs(args) if watcher else args
            result = self.forward(*args, **kwargs)
            waiting = self._all_forward_hooks()
            while waiting:
                changed = self._run_forward_hook(*waiting.pop(0), args, kwargs, result)
                result = result if changed is None else changed
        except Exception:
            for key, hook in self._all_forward_hooks() if waiting is None else waiting:
                if key in self._forward_hooks_always_called or key in shared.forward_always_called:
                    try:
                        self._run_forward_hook(key, hook, args, kwargs, result)
                    except Exception as second:
                        warnings.warn(f"an always_call hook raised too: {second}", stacklevel=3)
            raise
        if self._is_full_backward_hook is False:
            hook_last_op(self, result, self._backward_hooks.values())
        return watcher.watch_outputs(result) if watcher else result

    def _run_pre_hooks(self, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        for key, hook in [*forward_pre.items(), *self._forward_pre_hooks.items()]:
            if key not in self._forward_pre_hooks_with_kwargs:
                if (changed := hook(self, args)) is not None:
                    args = changed if isinstance(changed, tuple) else (changed,)
            elif (changed := hook(self, args, kwargs)) is not None:
                if not isinstance(changed, tuple) or len(changed) != 2:
                    raise RuntimeError(
                        "forward pre-hook must return None or a tuple of (new_args, new_kwargs), "
                        f"but got {changed}"
                    )
                args, kwargs = changed
        return args, kwargs

    def _all_forward_hooks(self) -> list[tuple[int, Hook]]:
        return [*forward.items(), *self._forward_hooks.items()]

    def _run_forward_hook(self, key: int, hook: Hook, args: Any, kwargs: Any, result: Any) -> Any:
        if key in self._forward_hooks_with_kwargs or key in shared.forward_with_kwargs:
            return hook(self, args, kwargs, result)
        return hook(self, args, result)

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> RemovableHandle:
        """Calls ``hook(module, args)`` before ``forward``; it may return new arguments.

        Args:
            hook: The function.
            prepend: Run it before the hooks that the module already has.
            with_kwargs: It is ``hook(module, args, kwargs)``, and may return such a pair.
        """
        flag = self._forward_pre_hooks_with_kwargs, with_kwargs
        return add_flagged_hook(self._forward_pre_hooks, hook, prepend, flag)

    def register_forward_hook(
        self,
        hook: Hook,
        *,
        prepend: bool = False,
        with_kwargs: bool = False,
        always_call: bool = False,
    ) -> RemovableHandle:
        """Calls ``hook(module, args, output)`` after ``forward``; it may return a new output.

        Args:
            hook: The function.
            prepend: Run it before the hooks that the module already has.
            with_kwargs: It is ``hook(module, args, kwargs, output)``.
            always_call: Run it even if ``forward`` raises.
        """
        flags = (
            (self._forward_hooks_with_kwargs, with_kwargs),
            (self._forward_hooks_always_called, always_call),
        )
        return add_flagged_hook(self._forward_hooks, hook, prepend, *flags)

    def register_full_backward_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Calls ``hook(module, grad_output)`` as backward arrives; it may return a new tuple."""
        return add_flagged_hook(self._backward_pre_hooks, hook, prepend)

    def register_full_backward_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Calls ``hook(module, grad_input, grad_output)`` as backward leaves the module.

        The tuples have an entry for each positional input and each output. The hook may return a
        new ``grad_input``.
        """
        return self._add_backward_hook(hook, prepend, full=True)

    def register_backward_hook(self, hook: Hook) -> RemovableHandle:
        """The older hook, which sees only the gradients of the module's last op."""
        return self._add_backward_hook(hook, False, full=False)

    def _add_backward_hook(self, hook: Hook, prepend: bool, full: bool) -> RemovableHandle:
        if self._is_full_backward_hook not in (None, full):
            raise RuntimeError("Cannot use both regular and full backward hooks on one Module")
        self._is_full_backward_hook = full
        return add_flagged_hook(self._backward_hooks, hook, prepend)
