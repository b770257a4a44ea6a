"""Reuses large blocks of host memory, since the first touch of a fresh page is slow."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident
from typing import Any
from weakref import ref

import numpy as np

from ..core.arrays import Array
from .block import Block, new_block

SMALLEST = 1 << 16  # below this, malloc is as good
LARGEST = 1 << 28  # above this, memory goes straight back to the system
SIZES_PER_DOUBLING = 8
# Blocks in use and idle together stay within a multiple of the peak in use. It starts low, and
# rises whenever a block is wanted that was freed to keep within it, as in a training loop.
HEADROOM, MOST_HEADROOM = 1.25, 2.5
ALWAYS_ALLOWED = 1 << 25


class BufferPool:
    """Idle blocks by size. It takes no lock, because a block can come back from a finaliser."""

    def __init__(self, limit: int = 1 << 31) -> None:
        self.limit = limit
        self.idle: dict[int, list[Block]] = {}
        self.lent: dict[int, tuple[ref[Array], Block, int]] = {}  # by the id of the reference
        self.last_wanted: dict[int, int] = {}  # by size, on the clock
        self.allocated_bytes = self.cached_bytes = self.peak_bytes = 0
        self.requests = self.reuses = self.clock = 0
        self.earlier_peak = 0  # from before the figures were last reset
        self.evicted: dict[int, int] = {}  # how many blocks of each size were freed to make room
        self.regretted_bytes = 0
        self.watchers: list[Callable[[], None]] = []  # called when allocated_bytes has grown
        self.bypassing: list[int] = []  # threads that neither reuse blocks nor leave any behind

    def take(self, shape: Sequence[int], dtype: Any, nbytes: int) -> Array:
        """An array of that many bytes, whose block comes back when nothing refers to it."""
        step = (1 << nbytes.bit_length()) // (2 * SIZES_PER_DOUBLING) or 1
        size = -(-nbytes // step) * step
        self.requests += 1
        self.last_wanted[size] = self.clock = self.clock + 1
        waiting, give_back = self.idle.get(size), self._give_back
        if waiting is None:
            waiting = self.idle.setdefault(size, [])
        if self.bypassing and get_ident() in self.bypassing:
            waiting, give_back = [], self._discard
        try:
            block = waiting.pop()
        except IndexError:
            block = self._allocate(size)
        else:
            self.reuses += 1
            self.cached_bytes -= size
        array = np.ndarray(shape, dtype, block)  # type: ignore[arg-type]
        loan = ref(array, give_back)
        self.lent[id(loan)] = loan, block, size
        self.allocated_bytes += size
        if self.allocated_bytes > self.peak_bytes:
            self.peak_bytes = self.allocated_bytes
        for watcher in self.watchers:
            watcher()
        return array

    def shrink_to(self, cached_bytes: int, for_room: bool = False) -> None:
        """Frees idle blocks, the stalest first."""
        if not for_room:
            self.evicted.clear()
            self.earlier_peak = self.regretted_bytes = 0
        if self.cached_bytes <= cached_bytes:
            return
        for size in sorted(self.idle.copy(), key=self.last_wanted.__getitem__):
            while self.cached_bytes > cached_bytes:
                try:
                    self.idle[size].pop()
                except IndexError:
                    break
                self.cached_bytes -= size
                if for_room:
                    self.evicted[size] = self.evicted.get(size, 0) + 1

    @contextmanager
    def bypassed(self) -> Iterator[None]:
        """Inside, this thread gets fresh memory, which later goes straight back to the system."""
        self.bypassing.append(get_ident())
        try:
            yield
        finally:
            self.bypassing.remove(get_ident())

    def _allocate(self, size: int) -> Block:
        in_use = self.allocated_bytes + size
        if (evicted := self.evicted.get(size, 0)) > 0:
            self.evicted[size] = evicted - 1
            self.regretted_bytes += size
        peak = max(self.earlier_peak, self.peak_bytes, in_use)
        allowed = int(min(HEADROOM * peak + self.regretted_bytes, MOST_HEADROOM * peak))
        self.shrink_to(max(allowed, ALWAYS_ALLOWED) - in_use, for_room=True)
        return new_block(size)

    def _discard(self, loan: ref[Array]) -> None:
        self.allocated_bytes -= self.lent.pop(id(loan))[2]

    def _give_back(self, loan: ref[Array]) -> None:
        _, block, size = self.lent.pop(id(loan))
        self.allocated_bytes -= size
        waiting = self.idle.get(size)
        if waiting is not None and size <= LARGEST and self.cached_bytes + size <= self.limit:
            self.cached_bytes += size
            waiting.append(block)


pool = BufferPool()
