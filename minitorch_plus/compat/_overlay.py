"""Lays ``_torch`` and the placeholders over our modules, and explains what is still missing."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from ._absent import ABSENT
from ._importer import is_at
from ._lacking import lacking
from ._placeholder import Placeholder

_TREE = Path(__file__).with_name("_torch")
_WRITTEN = {
    ".".join(["torch", *file.relative_to(_TREE).with_suffix("").parts]).removesuffix(".__init__")
    for file in _TREE.rglob("*.py")
}
_NAMED = {name.rsplit(".", up)[0] for name in ABSENT for up in range(name.count(".") + 1)}


def has_overlay(alias: str) -> bool:
    """Whether a module of PyTorch's has any names that exist only under the alias."""
    return alias in _WRITTEN or alias in _NAMED


def overlay_module(alias: str) -> ModuleType | None:
    """The part of ``_torch`` for a module of PyTorch's."""
    return importlib.import_module(f"{__package__}._{alias}") if alias in _WRITTEN else None


def complete(alias: str, module: ModuleType, after_loading: Callable[[], None]) -> None:
    """Makes a module look further for a name that it doesn't hold."""
    own_lookup = vars(module).get("__getattr__")

    def find(name: str) -> Any:
        if own_lookup is not None:
            try:
                return own_lookup(name)
            except AttributeError as error:
                if error.name not in (name, None):
                    raise
        overlay = overlay_module(alias)
        if overlay is not module and name in getattr(overlay, "__all__", ()):
            return getattr(overlay, name)
        if name in ABSENT.get(alias, ()):
            return vars(module).setdefault(name, Placeholder.named(f"{alias}.{name}"))
        if has_overlay(f"{alias}.{name}"):
            return importlib.import_module(f"{alias}.{name}")
        raise _missing(alias, module, name)

    def lookup(name: str) -> Any:
        if name == "__path__" and has_overlay(alias):  # so that it can have submodules
            return []
        found = find(name)
        if len(sys.modules) != loaded[0]:
            loaded[0] = len(sys.modules)
            after_loading()
        return found

    loaded = [0]
    vars(module)["__getattr__"] = lookup


def _missing(alias: str, module: ModuleType, name: str) -> Exception:
    why = lacking(f"{alias}.{name}")
    # `from torch import x` would replace an AttributeError's message with its own.
    if is_at(sys._getframe(3), "IMPORT_FROM") and f"{module.__name__}.{name}" not in sys.modules:
        return ImportError(f"cannot import name {name!r} from {alias!r}: {why}", name=alias)
    return AttributeError(f"module {alias!r} has no attribute {name!r}: {why}", name=name)
