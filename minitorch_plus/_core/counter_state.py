"""The state of a GPU's random generator."""

from __future__ import annotations

import struct
import threading

_SAVED = struct.Struct("<QQ")


class CounterState:
    """A seed, and how much of its stream is used.

    A GPU's stream is Philox, whose n-th word is a function of the seed and n alone. So threads
    draw side by side, and the state stays on the host.
    """

    __slots__ = ("lock", "offset", "seed")

    def __init__(self, seed: int) -> None:
        self.lock = threading.Lock()
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Goes to the start of a seed's stream."""
        with self.lock:
            self.seed, self.offset = seed, 0

    def reserve(self, count: int) -> tuple[int, int]:
        """The seed, and the first of ``count`` counters that no other draw will get."""
        with self.lock:
            self.offset += count
            return self.seed, self.offset - count

    def to_bytes(self) -> bytes:
        """Everything that decides the draws to come."""
        with self.lock:
            return _SAVED.pack(self.seed, self.offset)

    def load_bytes(self, saved: bytes) -> None:
        """The reverse of ``to_bytes``."""
        if len(saved) != _SAVED.size:
            raise RuntimeError(f"a GPU's RNG state has {_SAVED.size} bytes, but got {len(saved)}")
        with self.lock:
            self.seed, self.offset = _SAVED.unpack(saved)
