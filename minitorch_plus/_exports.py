"""How a namespace lists its public names, and loads its sub-packages on first use."""

from __future__ import annotations

import importlib
import importlib.util
import re
import sys
from collections.abc import Collection, Mapping
from inspect import unwrap
from types import FunctionType, ModuleType
from typing import Any

from ._dispatch import public
from ._dispatch.overriding.offer import overridable
from ._dispatch.overriding.presentation import BUILT_IN_FUNCTIONAL, note_export


def publish(
    name: str, *, internal: Collection[str] = (), lazy: Mapping[str, str] | None = None
) -> None:
    """Gives the module ``name`` its ``__all__`` if it has none, a clean ``dir``, and lazy parts.

    Each of its ops is made ``public`` under the name that it has here, which pickles then hold.

    This is invisible to type checkers, which can't follow a computed ``__all__`` and would accept
    any misspelling if they saw a ``__getattr__``. They follow the module's star imports, and learn
    of its lazy sub-packages from imports under ``TYPE_CHECKING``.

    Args:
        name: The module's ``__name__``. Call this once all its names are defined.
        internal: Submodules that ``dir`` leaves out, besides those with a leading underscore.
        lazy: Names that are taken from a submodule on first use, and that submodule.
    """
    namespace = vars(sys.modules[name])
    path = namespace.get("__path__", [])

    def load(child: str) -> Any:
        if lazy and child in lazy:
            return getattr(load(lazy[child]), child)
        if not (child.isidentifier() and importlib.util.find_spec(f"{name}.{child}")):
            raise AttributeError(f"module {name!r} has no attribute {child!r}", name=child)
        return importlib.import_module(f"{name}.{child}")

    def names() -> list[str]:
        import pkgutil

        children = {child.name for child in pkgutil.iter_modules(path) if child.name[0] != "_"}
        underscored = (key for key in namespace if key[0] == "_")
        others = children.difference(internal).union(lazy or ())
        return sorted({*namespace["__all__"], *underscored, *others})

    if "__all__" not in namespace:
        namespace["__all__"] = sorted(
            key
            for key, value in namespace.items()
            if key[0] != "_" and not isinstance(value, ModuleType)
        )
    for key in namespace["__all__"]:
        value = namespace.get(key)
        if type(value) is FunctionType and re.search(
            r"\._ops\.|\.init\.", unwrap(value).__module__
        ):
            if value.__name__ != key or not hasattr(value, "_body") or _is_distinct(name, key):
                value = namespace[key] = public(value, key)
            if value.__module__ == unwrap(value).__module__:  # the first to export it is its home
                value.__module__ = name
            note_export(name, value)
        elif type(value) is FunctionType and value.__module__.endswith("._transforms.gradients"):
            namespace[key] = overridable(value)
            namespace[key].__module__ = name
    namespace["__dir__"] = names
    if path:
        namespace["__getattr__"] = load


def _is_distinct(namespace: str, key: str) -> bool:
    """Whether an override can tell this function from its namesake at the top level."""
    if namespace.endswith(".nn.functional"):
        return key not in BUILT_IN_FUNCTIONAL
    return namespace.endswith((".linalg", ".special"))
