"""A tensor's bytes, for writing."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..._core import Array

PIECE = 1 << 19


def pieces(array: Array) -> Iterator[memoryview]:
    """The elements in row-major order, a little at a time: never a copy of them all.

    Each piece is a copy, or another thread could change it between its checksum and its write.
    """
    if array.nbytes <= PIECE:
        on_host = np.array(array, order="C") if isinstance(array, np.ndarray) else array.get()
        yield on_host.reshape(-1).view(np.uint8).data
        return
    rows = PIECE // (array.nbytes // len(array))
    for start in range(0, len(array), rows or 1):
        yield from pieces(array[start : start + rows] if rows else array[start])
