"""What this family adds to ``Tensor``."""

from typing import Any


class InteropMethods:
    __slots__ = ()

    def __repr__(self: Any) -> str:
        return f"tensor({self._values})"
