"""The blocks that the driver has handed out. All of them are really the host's memory."""

import bisect
import ctypes
import mmap
from typing import NamedTuple

PINNED = -1  # in place of a device
_NO_RESERVE = 0x4000  # Linux's MAP_NORESERVE


class Block(NamedTuple):
    device: int
    size: int
    pages: mmap.mmap


_blocks, _starts = {}, []


def allocate(size, device):
    pages = mmap.mmap(-1, size or 1, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _NO_RESERVE)
    start = ctypes.addressof(ctypes.c_char.from_buffer(pages))
    _blocks[start] = Block(device, size, pages)
    bisect.insort(_starts, start)
    return start


def release(start):
    _starts.remove(start)
    del _blocks[start]


def used(device):
    return sum(block.size for block in list(_blocks.values()) if block.device == device)


def owner(address):
    """The GPU that an address is on, ``PINNED``, or None for the host's ordinary memory."""
    at = bisect.bisect(_starts, address) - 1
    if at < 0 or address > _starts[at] + _blocks[_starts[at]].size:
        return None
    return _blocks[_starts[at]].device
