"""A hook that is given its module."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any


class _WrappedHook:
    """Passes a module to a hook, holding it weakly so that the two form no cycle."""

    def __init__(self, hook: Callable[..., Any], module: object = None) -> None:
        self.__setstate__({"hook": hook, "module": module})

    def __call__(self, *args: Any) -> Any:
        return self.hook(*args) if self.module is None else self.hook(self.module(), *args)

    def __getstate__(self) -> dict[str, Any]:
        if self.module is None:
            return {"hook": self.hook, "with_module": False}
        return {"hook": self.hook, "with_module": True, "module": self.module()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.hook = state["hook"]
        self.module = None if state.get("module") is None else weakref.ref(state["module"])
