"""Translates module names, and words the message for a name that we lack."""

from __future__ import annotations

PACKAGE = __name__.partition(".")[0]
WHERE_TO_LOOK = (
    'The page "Coming from PyTorch" (docs/coming_from_pytorch.rst) lists what is covered '
    "and what is absent."
)

_ROOTS = {"torchvision": f"{PACKAGE}.vision", "torch": PACKAGE}


def our_name(alias: str) -> str | None:
    """Our module for one of PyTorch's, whether or not it exists; None for any other module."""
    root, dot, rest = alias.partition(".")
    return _ROOTS[root] + dot + rest if root in _ROOTS else None


def alias_name(module: str) -> str | None:
    """The inverse of ``our_name``."""
    for alias, root in _ROOTS.items():
        if module == root or module.startswith(f"{root}."):
            return alias + module.removeprefix(root)
    return None


def lacking(name: str) -> str:
    """What to tell someone who asked for ``name``."""
    return f"{PACKAGE}, which stands in for PyTorch here, does not have {name}. {WHERE_TO_LOOK}"
