"""An attribute that is computed once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ... import enable_grad


class lazy_property:
    """A property whose result is kept. It has a history even if first read in ``no_grad``."""

    def __init__(self, wrapped: Callable[[Any], Any]) -> None:
        self.wrapped, self.__doc__ = wrapped, wrapped.__doc__

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        with enable_grad():
            return vars(instance).setdefault(self.wrapped.__name__, self.wrapped(instance))
