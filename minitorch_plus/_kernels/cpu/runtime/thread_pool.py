"""The Python half of the thread pool: it starts workers. ``scheduling`` is the other half."""

from __future__ import annotations

import ctypes
import os

import numpy as np

from ...._core.arrays import address
from ...pending import pending
from ...table_cache import scripts
from . import compiler, entry
from .backlog import the_board
from .caller import new_scratch
from .scheduling import ALARM, BOARD, NUMBER, SCRATCH, SEAT_WORDS, SEATS, WORKERS

MAX_WORKERS = 1023
_WORD = ctypes.c_ssize_t


def _c_call(name: str, *words: int) -> int:
    signature = ctypes.PYFUNCTYPE(_WORD, *[_WORD] * len(words))
    return int(signature(compiler.c_function(name))(*words))


class ThreadPool:
    """Native threads that Python knows nothing of, started when they are first needed."""

    def __init__(self) -> None:
        self.seats = np.zeros(MAX_WORKERS, np.int64)
        compiler.keep_for_ever(self.seats)
        self.reset()

    def reset(self) -> None:
        """Starts afresh, with no workers: a forked child has none of its parent's."""
        the_board.fill(0)
        pending.clear()
        scripts.clear()  # which would not start any
        the_board[SEATS] = address(self.seats)
        self.started, self.threads = 0, 1

    def suit(self, threads: int) -> None:
        """Uses this many threads, the caller included. Spare workers sleep."""
        if threads == self.threads:
            return
        with compiler.lock:
            while self.started < min(threads - 1, MAX_WORKERS) and self._start_worker():
                self.started += 1
            the_board[WORKERS] = min(threads - 1, self.started)
            self.threads = threads

    def _start_worker(self) -> bool:
        seat, scratch = np.zeros(SEAT_WORDS, np.int64), new_scratch()
        alarm = _c_call("PyThread_allocate_lock")
        _c_call("PyThread_acquire_lock", alarm, 1)
        seat[[BOARD, NUMBER, SCRATCH, ALARM]] = (
            address(the_board),
            self.started,
            address(scratch),
            alarm,
        )
        compiler.keep_for_ever((seat, scratch))
        self.seats[self.started] = address(seat)
        return _c_call("PyThread_start_new_thread", entry.runtime()[1], address(seat)) != -1


pool = ThreadPool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.reset)
