"""A quicker way to a parameter that a layer reads on every call."""

from __future__ import annotations

from typing import Any


class ParameterShortcut:
    """Finds a parameter without the failed look-up that comes before ``__getattr__``.

    If the name is not a parameter's, the usual search goes on.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, module: Any, cls: type) -> Any:
        try:
            return module.__dict__["_parameters"][self.name]
        except (AttributeError, KeyError):
            raise AttributeError(self.name) from None


def shortcut() -> Any:
    """A ``ParameterShortcut``, typed so that it can stand for the parameter in a class body."""
    return ParameterShortcut()
