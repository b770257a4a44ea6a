"""How a namespace lists its public names, and loads its sub-packages on first use."""

from __future__ import annotations

import importlib
import importlib.util
from collections.abc import Callable
from types import ModuleType


def submodules_on_demand(package: str) -> Callable[[str], ModuleType]:
    """A module-level ``__getattr__`` for ``package``."""

    def load(name: str) -> ModuleType:
        if not name.isidentifier() or importlib.util.find_spec(f"{package}.{name}") is None:
            raise AttributeError(f"module {package!r} has no attribute {name!r}", name=name)
        return importlib.import_module(f"{package}.{name}")

    return load


def public_names(namespace: dict[str, object]) -> list[str]:
    """``__all__`` for a namespace that is made of the ``__all__`` lists of other modules."""
    return sorted(
        name
        for name, value in namespace.items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    )
