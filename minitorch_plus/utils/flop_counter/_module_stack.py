"""Which modules are running."""

from __future__ import annotations

from collections.abc import Callable
from threading import get_ident
from typing import Any
from weakref import WeakKeyDictionary

from ...nn.modules.module import register_module_forward_hook, register_module_forward_pre_hook


class ModuleStack:
    """Follows this thread's calls of modules until it is closed, and reports each change."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change, self._thread = on_change, get_ident()
        self.running: list[tuple[object, str]] = []
        self._paths: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self._hooks = (
            register_module_forward_pre_hook(self._enter),
            register_module_forward_hook(self._leave, always_call=True),
        )

    def paths(self) -> list[str]:
        """The running modules, such as ``Net`` and ``Net.encoder``."""
        return [path for _, path in self.running]

    def close(self) -> None:
        """Removes the hooks."""
        for hook in self._hooks:
            hook.remove()
        del self._on_change  # which would keep its owner alive until a collection

    def _enter(self, module: Any, inputs: Any) -> None:
        if get_ident() == self._thread:
            if module not in self._paths:
                for path, layer in module.named_modules(prefix=type(module).__name__):
                    self._paths[layer] = path
            self.running.append((module, self._paths[module]))
            self._on_change()

    def _leave(self, module: Any, inputs: Any, output: Any) -> None:
        if get_ident() == self._thread and self.running and self.running[-1][0] is module:
            self.running.pop()
            self._on_change()
