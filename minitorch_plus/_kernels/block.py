"""One block of the buffer pool."""

from __future__ import annotations

import ctypes
import functools

import numpy as np

from .._core import Array
from .._core.arrays import address

ALIGNMENT = 64


class Block(ctypes.Array):  # type: ignore[type-arg]
    """Aligned memory, over which the pool makes an array for each loan.

    It must not be an array itself. NumPy points a slice past intermediate arrays, straight at the
    last one, so this way the array that was lent lives for as long as any slice or DLPack capsule.
    """

    _type_, _length_ = ctypes.c_char, 0


@functools.cache
def _sized(size: int) -> type[Block]:
    return type("Block", (Block,), {"_length_": size})


def new_block(size: int) -> Block:
    """Uninitialised bytes."""
    memory = np.empty(size + ALIGNMENT, np.uint8)
    return _sized(size).from_buffer(memory, -address(memory) % ALIGNMENT)  # type: ignore[arg-type]


def may_overlap(a: Array, b: Array) -> bool:
    """Whether two arrays on the host may share memory. It is quick for those that own theirs."""
    if (a.base is None or isinstance(a.base, Block)) and (
        b.base is None or isinstance(b.base, Block)
    ):
        return a is b
    return np.may_share_memory(a, b)
