"""Keeps the books of each GPU's memory. The bytes themselves are NumPy's."""

import weakref

from ._machine import GPUS, current_device

CAPACITY = 1 << 31


class MemoryPool:
    def __init__(self):
        self._used, self._held = [0] * GPUS, [0] * GPUS

    def malloc(self, size):
        gpu, size = current_device(), -(-size // 512) * 512
        if self._used[gpu] + size > CAPACITY:
            raise MemoryError(f"Out of memory allocating {size:,} bytes")
        self._count(gpu, size)
        receipt = set()  # any object that can be referred to weakly
        weakref.finalize(receipt, self._count, gpu, -size)
        return receipt

    def _count(self, gpu, change):
        self._used[gpu] += change
        self._held[gpu] = max(self._held[gpu], self._used[gpu])

    def used_bytes(self):
        return self._used[current_device()]

    def total_bytes(self):
        return self._held[current_device()]

    def free_all_blocks(self):
        self._held[current_device()] = self.used_bytes()


_pool = MemoryPool()
_allocator = _pool.malloc


def get_default_memory_pool():
    return _pool


def get_allocator():
    return _allocator


def set_allocator(allocator):
    global _allocator
    _allocator = allocator
