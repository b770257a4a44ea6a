"""Lays out the buffers that only pass values between kernels, within one arena."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

LINE = 64  # bytes
STAGGER = 5 * LINE  # so that arrays of one size don't compete for the same sets of the cache


def lay_out(
    uses: Sequence[Collection[int]], sizes: Mapping[int, int]
) -> tuple[dict[int, int], int]:
    """Each buffer's offset, and the arena's size, from the buffers that each kernel uses.

    A buffer takes the lowest gap that fits, which tends to be one that is still in the cache.
    """
    last_use = {buffer: turn for turn, used in enumerate(uses) for buffer in used}
    offsets: dict[int, int] = {}
    taken: list[tuple[int, int, int]] = []  # the start, end and last turn of each one in use
    total = 0
    for turn, used in enumerate(uses):
        taken = [entry for entry in taken if entry[2] >= turn]
        for buffer in used:
            if buffer in sizes and buffer not in offsets:
                start, size = 0, -(-sizes[buffer] // LINE) * LINE + STAGGER
                for begins, ends, _ in sorted(taken):
                    if begins - start >= size:
                        break
                    start = ends
                offsets[buffer], total = start, max(total, start + size)
                taken.append((start, start + size, last_use[buffer]))
    return offsets, total
