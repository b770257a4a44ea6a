"""Reuses large blocks of host memory, since the first touch of a fresh page is slow."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident
from typing import Any
from weakref import ref

import numpy as np

from .._core import Array
from .block import Block, new_block

SMALLEST = 1 << 16  # below this, malloc is as good
LARGEST = 1 << 28  # above this, memory goes straight back to the system
SIZES_PER_DOUBLING = 8
# Blocks in use and idle together stay within a multiple of the peak in use. It starts low, and
# rises whenever a block is wanted that was freed to keep within it, as in a training loop.
HEADROOM, MOST_HEADROOM = 1.25, 2.5
ALWAYS_ALLOWED = 1 << 25


class BufferPool:
    """Idle blocks by size. It takes no lock.

    When an array dies, its weak reference is only put on a list, and the books are done later. A
    callback written in Python could be where Ctrl-C or ``SystemExit`` is raised, and they would be
    lost. So a block that is not to be kept is never held here, and goes with its array.
    """

    def __init__(self, limit: int = 1 << 31) -> None:
        self.limit = limit  # of the blocks that are kept, whether idle or lent
        self.idle: dict[int, list[Block]] = {}
        self.lent: dict[int, tuple[ref[Array], Block | None, int]] = {}  # by the reference's id
        self.returned: list[ref[Array]] = []
        self.last_wanted: dict[int, int] = {}  # by size, on the clock
        self._allocated = self._cached = self._kept = self.peak_bytes = 0
        self.requests = self.reuses = self.clock = 0
        self.earlier_peak = 0  # from before the figures were last reset
        self.evicted: dict[int, int] = {}  # how many blocks of each size were freed to make room
        self.regretted_bytes = 0
        self.watchers: list[Callable[[], None]] = []  # called when allocated_bytes has grown
        self.bypassing: list[int] = []  # threads that neither reuse blocks nor leave any behind

    @property
    def allocated_bytes(self) -> int:
        self._settle()
        return self._allocated

    @property
    def cached_bytes(self) -> int:
        self._settle()
        return self._cached

    def take(self, shape: Sequence[int], dtype: Any, nbytes: int) -> Array:
        """An array of that many bytes, whose block comes back when nothing refers to it."""
        if self.returned:
            self._settle()
        step = (1 << nbytes.bit_length()) // (2 * SIZES_PER_DOUBLING) or 1
        size = -(-nbytes // step) * step
        self.requests += 1
        self.last_wanted[size] = self.clock = self.clock + 1
        bypassing = self.bypassing and get_ident() in self.bypassing
        try:
            block, keeps = ([] if bypassing else self.idle[size]).pop(), True
        except LookupError:
            block, keeps = self._allocate(size), not bypassing and self._kept + size <= self.limit
            self._kept += size * keeps
        else:
            self.reuses += 1
            self._cached -= size
        array = np.ndarray(shape, dtype, block)  # type: ignore[arg-type]
        loan = ref(array, self.returned.append)
        self.lent[id(loan)] = loan, block if keeps else None, size
        self._allocated += size
        if self._allocated > self.peak_bytes:
            self.peak_bytes = self._allocated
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
            while self._cached > cached_bytes:
                try:
                    self.idle[size].pop()
                except IndexError:
                    break
                self._cached -= size
                self._kept -= size
                if for_room:
                    self.evicted[size] = self.evicted.get(size, 0) + 1

    def set_limit(self, limit: int) -> None:
        """Frees idle blocks, and lets go of lent ones, to keep no more than that."""
        self.limit = limit
        self.shrink_to(self.cached_bytes + limit - self._kept)
        for key, (loan, block, size) in self.lent.copy().items():
            array = loan()  # while we hold it, its block can't come back
            if self._kept > limit and block is not None and array is not None:
                self.lent[key] = loan, None, size
                self._kept -= size

    @contextmanager
    def bypassed(self) -> Iterator[None]:
        """Inside, this thread gets fresh memory, which later goes straight back to the system."""
        self.bypassing.append(get_ident())
        try:
            yield
        finally:
            self.bypassing.remove(get_ident())

    def _allocate(self, size: int) -> Block:
        in_use = self._allocated + size
        if (evicted := self.evicted.get(size, 0)) > 0:
            self.evicted[size] = evicted - 1
            self.regretted_bytes += size
        peak = max(self.earlier_peak, self.peak_bytes, in_use)
        allowed = int(min(HEADROOM * peak + self.regretted_bytes, MOST_HEADROOM * peak))
        within_limit = self._cached + self.limit - self._kept - size
        self.shrink_to(min(max(allowed, ALWAYS_ALLOWED) - in_use, within_limit), for_room=True)
        return new_block(size)

    def _settle(self) -> None:
        while self.returned:
            try:
                _, block, size = self.lent.pop(id(self.returned.pop()))
            except LookupError:  # another thread took the last, or Ctrl-C came during the loan
                continue
            self._allocated -= size
            if block is not None:
                self._cached += size
                self.idle.setdefault(size, []).append(block)


pool = BufferPool()
