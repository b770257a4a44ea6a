"""Reuses large blocks of host memory, since the first touch of a fresh page is slow."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ..core.arrays import Array, address
from .lease import Lease

Block: TypeAlias = tuple[int, int, Array]  # size, aligned address, the memory

ALIGNMENT = 64
SMALLEST = 1 << 16  # below this, malloc is as good
LARGEST = 1 << 28  # above this, memory goes straight back to the system
SIZES_PER_DOUBLING = 8
HEADROOM = 1.25  # blocks in use and idle together stay within this multiple of the peak in use
ALWAYS_ALLOWED = 1 << 25


class BufferPool:
    """Idle blocks by size. It takes no lock, because a block can come back from a finaliser."""

    def __init__(self, limit: int = 1 << 31) -> None:
        self.limit = limit
        self.idle: dict[int, list[Block]] = {}  # the size wanted longest ago comes first
        self.allocated_bytes = self.cached_bytes = self.peak_bytes = 0
        self.requests = self.reuses = 0

    def take(self, nbytes: int) -> Array:
        """At least that many bytes, aligned, as an array of exactly ``nbytes`` uint8."""
        step = (1 << nbytes.bit_length()) // (2 * SIZES_PER_DOUBLING) or 1
        size = -(-nbytes // step) * step
        self.requests += 1
        waiting = self.idle[size] = self.idle.pop(size, [])
        try:
            block = waiting.pop()
        except IndexError:
            block = self._allocate(size)
        else:
            self.reuses += 1
            self.cached_bytes -= size
        self.allocated_bytes += size
        self.peak_bytes = max(self.peak_bytes, self.allocated_bytes)
        interface: dict[str, Any] = {
            "data": (block[1], False), "shape": (nbytes,), "typestr": "|u1", "version": 3,
        }  # fmt: skip
        return np.asarray(Lease(block, interface, self._give_back))

    def shrink_to(self, cached_bytes: int) -> None:
        """Frees idle blocks, the stalest first."""
        for waiting in list(self.idle.values()):
            while self.cached_bytes > cached_bytes:
                try:
                    size = waiting.pop()[0]
                except IndexError:
                    break
                self.cached_bytes -= size

    def _allocate(self, size: int) -> Block:
        in_use = self.allocated_bytes + size
        allowed = max(int(HEADROOM * max(self.peak_bytes, in_use)), ALWAYS_ALLOWED)
        self.shrink_to(allowed - in_use)
        memory = np.empty(size + ALIGNMENT, np.uint8)
        return size, -(-address(memory) // ALIGNMENT) * ALIGNMENT, memory

    def _give_back(self, block: Block) -> None:
        size = block[0]
        self.allocated_bytes -= size
        waiting = self.idle.get(size)
        if waiting is not None and size <= LARGEST and self.cached_bytes + size <= self.limit:
            self.cached_bytes += size
            waiting.append(block)


pool = BufferPool()
