"""What a kernel needs to know of its GPU, to size its work."""

from __future__ import annotations

import functools
from typing import NamedTuple

from ..._core import Array
from ..._core.gpu import require_cupy

AMPERE = 8  # the first generation whose tensor cores take bfloat16 and TF32


class Hardware(NamedTuple):
    generation: int  # the major compute capability
    multiprocessors: int
    memory_bytes: int
    shared_bytes: int  # the most that one block may ask for


def hardware_of(array: Array) -> Hardware:
    """The GPU that an array is on."""
    return _read(array.device.id)  # type: ignore[attr-defined]


@functools.cache
def _read(gpu: int) -> Hardware:
    found = require_cupy().cuda.runtime.getDeviceProperties(gpu)
    names = "major", "multiProcessorCount", "totalGlobalMem", "sharedMemPerBlockOptin"
    return Hardware(*[found[name] for name in names])
