"""Memory that is a mapping of a file."""

from __future__ import annotations

from ...core.arrays import Array
from ...core.storage import Storage


class MappedStorage(Storage):
    """Part of a mapping, which lasts as long as any array over it.

    Attributes:
        shared: Writes reach the file, and other processes that map it.
        pinned: The pages are locked in memory.
    """

    __slots__ = ("pinned", "shared")

    def __init__(self, array: Array, shared: bool = False, pinned: bool = False) -> None:
        super().__init__(array)
        self.shared, self.pinned = shared, pinned
