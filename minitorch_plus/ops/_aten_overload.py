"""One form of one of PyTorch's own operators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._ops.custom.packet import OpOverloadPacket


class AtenOverload:
    """What ``ops.aten.<name>.<overload>`` gives. Each is its own object, to be a key in tables."""

    def __init__(self, packet: OpOverloadPacket, name: str, function: Callable[..., Any]) -> None:
        self.overloadpacket, self._overloadname, self._function = packet, name, function
        self.__name__ = f"{packet.__name__}.{name}"

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.overloadpacket, self._overloadname)

    def __repr__(self) -> str:
        return f"aten.{self.__name__}"
