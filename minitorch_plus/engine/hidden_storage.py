"""The memory of a result whose layout is hidden."""

from __future__ import annotations

from threading import RLock

from ..core.arrays import Array
from ..core.storage import Storage


class HiddenStorage(Storage):
    """Even a read may move it, so a write and a move each hold its lock, lest the write be lost."""

    __slots__ = ("lock",)

    def __init__(self, array: Array) -> None:
        self.array, self.lock = array, RLock()
