"""The buffer pool, which reuses the memory of CPU arrays from 64 KiB to 256 MiB.

Smaller and larger arrays, and those borrowed from NumPy or a file, are in none of its figures.
"""

from ._controls import empty_cache, reset_stats, set_pool_limit, stats
from ._memory_stats import MemoryStats

__all__ = ["MemoryStats", "empty_cache", "reset_stats", "set_pool_limit", "stats"]
