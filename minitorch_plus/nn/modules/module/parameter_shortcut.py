"""A quicker way to a parameter that a layer reads on every call."""

from __future__ import annotations

from typing import Any


class ParameterShortcut:
    """Finds a parameter or buffer without the failed look-up that comes before ``__getattr__``.

    If the name is not in that table, the usual search goes on.
    """

    def __init__(self, table: str) -> None:
        self.table = table

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, module: Any, cls: type) -> Any:
        try:
            return module.__dict__[self.table][self.name]
        except (AttributeError, KeyError):
            raise AttributeError(self.name) from None


def shortcut(table: str = "_parameters") -> Any:
    """A ``ParameterShortcut``, typed so that it can stand for the parameter in a class body."""
    return ParameterShortcut(table)


def close_shortcuts(cls: type) -> None:
    """Hides those that a class inherits behind ones that never find anything."""
    nearest = {name: value for base in cls.__mro__[::-1] for name, value in vars(base).items()}
    for name, value in nearest.items():
        if isinstance(value, ParameterShortcut):
            closed = ParameterShortcut(table="")
            closed.__set_name__(cls, name)
            setattr(cls, name, closed)
