"""The classes and functions that the user trusts files to call."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

_added: list[Any] = []


def _checked(entries: Iterable[Any]) -> list[Any]:
    listed = list(entries)
    for entry in listed:
        named = isinstance(entry, tuple) and len(entry) == 2 and isinstance(entry[1], str)
        if not named and not hasattr(entry, "__qualname__"):
            raise TypeError(f"expected a class, a function or (object, 'module.name'): {entry!r}")
    return listed


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """Lets ``load`` use these classes and functions, with any arguments that a file gives them.

    An entry may be ``(object, "module.name")``, to stand for the name that a file uses.
    """
    _added.extend(_checked(safe_globals))


def get_safe_globals() -> list[Any]:
    """What has been added to the allow-list."""
    return list(dict.fromkeys(_added))


def clear_safe_globals() -> None:
    """Forgets all that has been added to the allow-list."""
    _added.clear()


@contextlib.contextmanager
def safe_globals(safe_globals: Iterable[Any]) -> Iterator[None]:
    """Like ``add_safe_globals``, for the length of a ``with`` block.

    Example:
        >>> import fractions, io
        >>> file = io.BytesIO()
        >>> torch.save(fractions.Fraction(1, 3), file)
        >>> with torch.serialization.safe_globals([fractions.Fraction]):
        ...     torch.load(io.BytesIO(file.getvalue()))
        Fraction(1, 3)
    """
    entries = _checked(safe_globals)
    _added.extend(entries)
    try:
        yield
    finally:
        for entry in entries:
            with contextlib.suppress(ValueError):  # cleared meanwhile
                _added.remove(entry)
