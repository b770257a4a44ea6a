"""Reads and steers the buffer pool."""

import operator

from .._kernels.buffer_pool import pool
from ._memory_stats import MemoryStats


def stats() -> MemoryStats:
    """The pool's figures now.

    Example:
        >>> before = torch.memory.stats().allocated_bytes
        >>> x = torch.zeros(512, 512)
        >>> torch.memory.stats().allocated_bytes - before
        1048576
    """
    reuses, requests = pool.reuses, pool.requests
    rate = min(reuses / requests, 1.0) if requests else 0.0
    return MemoryStats(
        pool.allocated_bytes, pool.peak_bytes, pool.cached_bytes, rate, requests, pool.limit
    )


def reset_stats() -> None:
    """Starts the reuse rate afresh, and the peak from what is in use now."""
    pool.requests = pool.reuses = 0
    pool.earlier_peak = max(pool.earlier_peak, pool.peak_bytes)
    pool.peak_bytes = pool.allocated_bytes


def empty_cache() -> None:
    """Frees every idle block. Tensors are not affected."""
    pool.shrink_to(0)


def set_pool_limit(bytes: int | float) -> None:
    """Keeps at most this much memory for reuse, and frees any excess now. 0 turns pooling off."""
    limit = int(bytes) if isinstance(bytes, float) else operator.index(bytes)
    if limit < 0:
        raise ValueError(f"the pool's limit must be 0 or more bytes, not {limit}")
    pool.set_limit(limit)
