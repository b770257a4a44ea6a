"""Stands in front of CuPy's allocator, to note the peaks and to word its failures."""

from __future__ import annotations

import contextlib
from typing import Any

from .gpu_loans import GpuLoans
from .out_of_memory_error import OutOfMemoryError

_GRAIN = 512  # CuPy's pool rounds every request up to a multiple of this
_LOANS_AT_A_TIME = 2  # more than an allocation can add, so that none waits for long


class GpuMemory:
    """The most that each GPU's pool has lent out, and has held, since the last reset."""

    def __init__(self, cupy: Any, count: int) -> None:
        self.cupy, self.pool = cupy, cupy.get_default_memory_pool()
        self.peak_allocated, self.peak_reserved = [0] * count, [0] * count
        self._at_most = [0] * count  # what is lent out, if nothing was freed since it was counted
        self.loans = GpuLoans(cupy)
        self._allocate = cupy.cuda.get_allocator()
        cupy.cuda.set_allocator(self.allocate)

    def allocate(self, size: int) -> Any:
        """A block of the current GPU's memory."""
        index = self.cupy.cuda.runtime.getDevice()
        self.loans.collect(_LOANS_AT_A_TIME)
        try:
            block = self._allocate_or_wait(size)
        except MemoryError:
            raise OutOfMemoryError(
                f"CUDA out of memory. Tried to allocate {size / 2**20:.2f} MiB on GPU {index}, "
                f"where tensors take {self.pool.used_bytes() / 2**20:.2f} MiB"
            ) from None
        if (stream := self.cupy.cuda.get_current_stream(index)).ptr:
            with contextlib.suppress(AttributeError):  # only the pool's blocks take attributes
                block.mem.stream = stream
        self._at_most[index] += -(-size // _GRAIN) * _GRAIN
        if self._at_most[index] > self.peak_allocated[index]:  # counting is too slow to do always
            used = self._at_most[index] = self.pool.used_bytes()
            self.peak_allocated[index] = max(self.peak_allocated[index], used)
        self.peak_reserved[index] = max(self.peak_reserved[index], self.pool.total_bytes())
        return block

    def _allocate_or_wait(self, size: int) -> Any:
        try:
            return self._allocate(size)
        except MemoryError:
            self.recall_loans()
        return self._allocate(size)

    def recall_loans(self) -> None:
        """Waits for the current GPU, so that its freed blocks come back from other streams."""
        self.loans.collect()
        self.cupy.cuda.runtime.deviceSynchronize()
        self.loans.collect()

    def reset_peaks(self) -> None:
        """Starts the current GPU's peaks again from its present figures."""
        index = self.cupy.cuda.runtime.getDevice()
        self.peak_allocated[index] = self._at_most[index] = self.pool.used_bytes()
        self.peak_reserved[index] = self.pool.total_bytes()
