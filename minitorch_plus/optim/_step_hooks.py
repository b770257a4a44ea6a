"""The hooks that run around ``step``."""

from __future__ import annotations

import functools
from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .._dispatch.graph.removable_handle import HookTable, RemovableHandle, add_hook

if TYPE_CHECKING:
    from .optimizer import Optimizer

_before_any: HookTable = OrderedDict()
_after_any: HookTable = OrderedDict()


def register_optimizer_step_pre_hook(hook: Callable[..., Any]) -> RemovableHandle:
    """Like ``Optimizer.register_step_pre_hook``, for every optimizer."""
    return add_hook(_before_any, hook)


def register_optimizer_step_post_hook(hook: Callable[..., Any]) -> RemovableHandle:
    """Like ``Optimizer.register_step_post_hook``, for every optimizer."""
    return add_hook(_after_any, hook)


def with_hooks(step: Callable[..., Any]) -> Callable[..., Any]:
    """``step`` between its hooks, which run once even if it calls ``super().step()``."""

    @functools.wraps(step)
    def hooked(self: Optimizer, /, *args: Any, **kwargs: Any) -> Any:
        self._opt_called = True
        if not (self._hook_tables or _before_any or _after_any) or self._inside_hooks:
            return step(self, *args, **kwargs)
        self._inside_hooks = True
        try:
            return _run_between_hooks(step, self, (self, *args), kwargs)
        finally:
            self._inside_hooks = False

    vars(hooked)["_hooked"] = hooked  # itself, since other decorators copy attributes
    return hooked


def _run_between_hooks(
    step: Callable[..., Any], optimizer: Optimizer, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    for hook in (*_before_any.values(), *optimizer._hooks_for("before step")):
        replaced = hook(optimizer, args, kwargs)
        if replaced is None:
            continue
        if not isinstance(replaced, tuple) or len(replaced) != 2:
            raise RuntimeError(
                f"a step pre-hook must return None or (new_args, new_kwargs), not {replaced!r}"
            )
        args, kwargs = replaced
    result = step(*args, **kwargs)
    for hook in (*optimizer._hooks_for("after step"), *_after_any.values()):
        hook(optimizer, args, kwargs)
    return result
