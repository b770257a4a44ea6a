"""A reading of the buffer pool."""

from typing import NamedTuple


class MemoryStats(NamedTuple):
    """The pool's figures at one moment, for all threads. A block is rounded up by 1/8 at most.

    Attributes:
        allocated_bytes: In use now.
        peak_bytes: The most in use since ``reset_stats``.
        cached_bytes: Idle, and kept for reuse.
        reuse_rate: The share of requests since ``reset_stats`` that an idle block met, 0 to 1.
        requests: How many there were.
        limit_bytes: The most that may be kept idle.
    """

    allocated_bytes: int
    peak_bytes: int
    cached_bytes: int
    reuse_rate: float
    requests: int
    limit_bytes: int
