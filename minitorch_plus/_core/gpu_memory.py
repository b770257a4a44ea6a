"""Stands in front of CuPy's allocator, to note the peaks and to word its failures."""

from __future__ import annotations

from typing import Any

from .out_of_memory_error import OutOfMemoryError

_GRAIN = 512  # CuPy's pool rounds every request up to a multiple of this


class GpuMemory:
    """The most that each GPU's pool has lent out, and has held, since the last reset."""

    def __init__(self, cupy: Any, count: int) -> None:
        self.cupy, self.pool = cupy, cupy.get_default_memory_pool()
        self.peak_allocated, self.peak_reserved = [0] * count, [0] * count
        self._at_most = [0] * count  # what is lent out, if nothing was freed since it was counted
        self._allocate = cupy.cuda.get_allocator()
        cupy.cuda.set_allocator(self.allocate)

    def allocate(self, size: int) -> Any:
        """A block of the current GPU's memory."""
        index = self.cupy.cuda.runtime.getDevice()
        try:
            block = self._allocate(size)
        except MemoryError:
            raise OutOfMemoryError(
                f"CUDA out of memory. Tried to allocate {size / 2**20:.2f} MiB on GPU {index}, "
                f"where tensors take {self.pool.used_bytes() / 2**20:.2f} MiB"
            ) from None
        self._at_most[index] += -(-size // _GRAIN) * _GRAIN
        if self._at_most[index] > self.peak_allocated[index]:  # counting is too slow to do always
            used = self._at_most[index] = self.pool.used_bytes()
            self.peak_allocated[index] = max(self.peak_allocated[index], used)
        self.peak_reserved[index] = max(self.peak_reserved[index], self.pool.total_bytes())
        return block

    def reset_peaks(self) -> None:
        """Starts the current GPU's peaks again from its present figures."""
        index = self.cupy.cuda.runtime.getDevice()
        self.peak_allocated[index] = self._at_most[index] = self.pool.used_bytes()
        self.peak_reserved[index] = self.pool.total_bytes()
