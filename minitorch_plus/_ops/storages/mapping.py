"""Maps files into memory, and locks their pages."""

from __future__ import annotations

import os
import sys

import numpy as np

from ..._core import Array
from ..._core.arrays import address

_LINUX_NORESERVE = 0x4000  # without it, a private mapping can't be larger than memory and swap


def map_bytes(descriptor: int, start: int, length: int, shared: bool = False) -> Array:
    """Part of an open file, as uint8. Unless it is ``shared``, writes stay in this process."""
    import mmap

    if not length:
        return np.empty(0, np.uint8)
    lead = start % mmap.ALLOCATIONGRANULARITY
    if sys.platform == "linux" and not shared:
        flags = mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", _LINUX_NORESERVE)
        mapping = mmap.mmap(descriptor, lead + length, flags, offset=start - lead)
    else:
        access = mmap.ACCESS_WRITE if shared else mmap.ACCESS_COPY
        mapping = mmap.mmap(descriptor, lead + length, access=access, offset=start - lead)
    return np.frombuffer(mapping, np.uint8, length, lead)


def lock_pages(block: Array) -> None:
    """Keeps a mapping in memory, or says which limit forbids that."""
    import ctypes

    if sys.platform == "win32" or sys.platform == "emscripten":
        raise RuntimeError(f"pages can't be pinned on this platform ({sys.platform})")
    import resource

    mlock = ctypes.CDLL(None, use_errno=True).mlock
    if block.size and mlock(ctypes.c_void_p(address(block)), ctypes.c_size_t(block.size)):
        limit = resource.getrlimit(resource.RLIMIT_MEMLOCK)[0]
        allowed = "unlimited" if limit == resource.RLIM_INFINITY else f"{limit} bytes"
        raise RuntimeError(
            f"can't pin {block.size} bytes: {os.strerror(ctypes.get_errno())}. The limit on locked "
            f"memory (RLIMIT_MEMLOCK) is {allowed}; raise it with `ulimit -l`, or don't pin"
        )
