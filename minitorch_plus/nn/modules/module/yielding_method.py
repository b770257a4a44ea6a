"""A method that never takes a name from the user."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any


class YieldingMethod:
    """Gives way to a parameter, buffer or layer of its name, and to any other base class.

    PyTorch has no ``Module.save`` or ``Module.load``, so its programs are free to use the names.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.__doc__ = function.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.owner, self.name = owner, name

    def __get__(self, module: Any, cls: type) -> Any:
        if module is not None:
            for table in (module._parameters, module._buffers, module._modules):
                if self.name in table:
                    return table[self.name]
        later_bases = super(self.owner, cls if module is None else module)
        return getattr(later_bases, self.name, self.function.__get__(module, cls))

    @staticmethod
    def stands_at(module: object, name: str, tables: Sequence[str]) -> bool:
        """Whether such a method is all that has this name."""
        taken = any(name in getattr(module, table) for table in tables)
        return not taken and isinstance(inspect.getattr_static(module, name, None), YieldingMethod)
