"""Our names and PyTorch's. Those that pickles hold must outlive any move of a file."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

PACKAGE = __name__.partition(".")[0]
ROOTS = {"torchvision": f"{PACKAGE}.vision", "torch": PACKAGE}

Named = TypeVar("Named")


def our_name(alias: str) -> str | None:
    """Our module for one of PyTorch's, whether or not it exists; None for any other module."""
    root, dot, rest = alias.partition(".")
    return ROOTS[root] + dot + rest if root in ROOTS else None


def alias_name(module: str) -> str | None:
    """The inverse of ``our_name``."""
    for alias, root in ROOTS.items():
        if module == root or module.startswith(f"{root}."):
            return alias + module.removeprefix(root)
    return None


def known_as(path: str) -> Callable[[Named], Named]:
    """Decorates a class or function that is exported at ``path``, where PyTorch has its own."""

    def rename(obj: Named) -> Named:
        module, _, name = f"{PACKAGE}.{path}".rpartition(".")
        obj.__module__, obj.__qualname__ = module, name  # type: ignore[attr-defined]
        return obj

    return rename
