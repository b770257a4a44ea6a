"""Makes a named tuple one of ``return_types``."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from .._core.naming import known_as

Result = TypeVar("Result")


def return_type(name: str) -> Callable[[Result], Result]:
    """PyTorch's are made from one sequence, which a pickle follows with a dict. Ours may be too."""

    def decorate(cls: Any) -> Any:
        from_fields = cls.__new__

        def new(kind: type, *args: Any, **kwargs: Any) -> Any:
            packed = args and isinstance(args[0], tuple | list) and args[1:] in ((), ({},))
            return from_fields(kind, *(args[0] if packed else args), **kwargs)

        cls.__new__ = staticmethod(functools.wraps(from_fields)(new))
        cls.__reduce__ = lambda self: (type(self), (tuple(self), {}))
        return known_as(f"return_types.{name}")(cls)

    return decorate
