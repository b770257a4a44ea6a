"""An operator's name, as ``ops.<namespace>.<name>`` gives it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from ..._dispatch.overriding.offer import offer
from ..._dispatch.overriding.takers import takers_of


class OpOverloadPacket:
    """The overloads of one name, as attributes. A call goes to the first that takes its arguments.

    There is one for each name, whether or not that is defined, so it can be a key of flop counts.
    """

    def __init__(self, qualified_name: str) -> None:
        self._qualified_op_name = qualified_name
        self.__name__ = qualified_name.partition("::")[2]
        self._overloads: dict[str, Callable[..., Any]] = {}

    def overloads(self) -> list[str]:
        """The names of the overloads. The one that was defined without a name is ``default``."""
        return list(self._overloads)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._overloads:
            raise AttributeError(f"The underlying op of '{self}' has no overload name '{name}'")
        return self._overloads[name]

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if (takers := takers_of("", args, kwargs)) is not None:
            return offer(self, takers, args, kwargs)
        candidates, refusals = list(self._overloads.values()), []
        for overload in candidates:
            schema = getattr(overload, "_schema", None)
            try:
                if schema is not None and len(candidates) > 1:
                    schema.bind(args, kwargs)
            except RuntimeError as refusal:
                refusals.append(str(refusal))
            else:
                return overload(*args, **kwargs)
        raise RuntimeError("\n".join([f"{self} failed to match any schema", *refusals]))

    def __reduce__(self) -> tuple[Any, ...]:
        return packet_named, (self._qualified_op_name,)

    def __str__(self) -> str:
        return self._qualified_op_name.replace("::", ".")

    def __repr__(self) -> str:
        return f"<OpOverloadPacket(op='{self}')>"


@cache
def packet_named(qualified_name: str) -> OpOverloadPacket:
    """The packet for ``namespace::name``."""
    return OpOverloadPacket(qualified_name)
