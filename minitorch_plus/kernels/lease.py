"""The loan of one block of the buffer pool."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


class Lease:
    """Owns a block for as long as any array, slice or DLPack capsule refers to it.

    It must not be an array itself: NumPy points a slice past intermediate arrays, straight at
    the last one, but stops at an object like this.
    """

    __slots__ = ("__array_interface__", "block", "give_back")

    def __init__(
        self, block: Any, interface: dict[str, Any], give_back: Callable[[Any], None]
    ) -> None:
        self.block = block
        self.give_back = give_back
        self.__array_interface__ = interface

    def __del__(self) -> None:
        self.give_back(self.block)
