"""Lays out the buffers that only pass values between kernels, within one arena."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

LINE = 64  # bytes
STAGGER = 5 * LINE  # so that arrays of one size don't compete for the same sets of the cache


def padded(size: int) -> int:
    """The room that so many bytes take."""
    return -(-size // LINE) * LINE + STAGGER


def lay_out(kernels: Sequence[Any], sizes: Mapping[int, int]) -> tuple[dict[int, int], int]:
    """The offset of each buffer that has a size, and the size of the arena, for kernels or chains.

    A loop writes over an operand that is needed no more, if it can. Any other buffer takes the
    lowest gap that fits, which tends to be one that is still in the cache.
    """
    last_use = {x.buffer: turn for turn, one in enumerate(kernels) for x in one.accesses if x}
    offsets: dict[int, int] = {}
    taken: dict[int, tuple[int, int]] = {}  # the start and end of each buffer in use
    total = 0
    for turn, kernel in enumerate(kernels):
        taken = {buffer: part for buffer, part in taken.items() if last_use[buffer] >= turn}
        dying = [buffer for buffer in taken if last_use[buffer] == turn]
        for buffer in [x.buffer for x in kernel.accesses if x and x.buffer in sizes]:
            if buffer in offsets:
                continue
            size = padded(sizes[buffer])
            fitting = (old for old in dying if sizes[old] == sizes[buffer])
            if (old := next((x for x in fitting if kernel.may_share(x, buffer)), None)) is not None:
                dying.remove(old)
                start = offsets[old]
            else:
                start = _lowest_gap(sorted(taken.values()), size)
            offsets[buffer], taken[buffer] = start, (start, start + size)
            total = max(total, start + size)
    return offsets, total


def _lowest_gap(taken: Sequence[tuple[int, int]], size: int) -> int:
    start = 0
    for begins, ends in taken:
        if begins - start >= size:
            break
        start = ends
    return start
