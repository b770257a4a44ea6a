"""What each Python thread needs to run tasks."""

from __future__ import annotations

import threading

import numpy as np

from ...._core import Array
from ...._core.arrays import address
from . import host


def new_scratch() -> Array:
    """One thread's scratch memory, which starts on a cache line."""
    memory = np.empty(host.SCRATCH_BYTES + host.BAND_BYTES + 64, np.uint8)
    return memory[-address(memory) % 64 :]


class Caller(threading.local):
    """A thread gets its scratch memory when native code first asks for it."""

    def __init__(self) -> None:
        self.scratch = new_scratch()


caller = Caller()
