"""How much of a GPU's memory is in use. All figures are in bytes, and 0 until one is used."""

from __future__ import annotations

from .._core import gpu
from .._core.device import DeviceLike, gpus_in_use
from ._devices import index_of


def memory_stats(device: DeviceLike | None = None) -> dict[str, int]:
    """The current and peak figures, under keys such as ``"allocated_bytes.all.peak"``."""
    if not gpus_in_use:
        return {}
    index, memory = index_of(device), gpu.memory()
    gpu.activate(index)
    memory.loans.collect()
    return {
        "allocated_bytes.all.current": memory.pool.used_bytes(),
        "allocated_bytes.all.peak": memory.peak_allocated[index],
        "reserved_bytes.all.current": memory.pool.total_bytes(),
        "reserved_bytes.all.peak": memory.peak_reserved[index],
    }


def memory_allocated(device: DeviceLike | None = None) -> int:
    """The bytes that tensors take on a GPU."""
    return memory_stats(device).get("allocated_bytes.all.current", 0)


def max_memory_allocated(device: DeviceLike | None = None) -> int:
    """The highest ``memory_allocated`` since the last ``reset_peak_memory_stats``."""
    return memory_stats(device).get("allocated_bytes.all.peak", 0)


def memory_reserved(device: DeviceLike | None = None) -> int:
    """The bytes that tensors take on a GPU, and those that are kept for the next ones."""
    return memory_stats(device).get("reserved_bytes.all.current", 0)


def max_memory_reserved(device: DeviceLike | None = None) -> int:
    """The highest ``memory_reserved`` since the last ``reset_peak_memory_stats``."""
    return memory_stats(device).get("reserved_bytes.all.peak", 0)


def reset_peak_memory_stats(device: DeviceLike | None = None) -> None:
    """Starts the peaks again from the present figures."""
    gpu.activate(index_of(device))
    gpu.memory().reset_peaks()


def mem_get_info(device: DeviceLike | None = None) -> tuple[int, int]:
    """The free and total bytes of a GPU, as its driver counts them over all processes."""
    free, total = gpu.activate(index_of(device)).cuda.runtime.memGetInfo()
    return free, total


def empty_cache() -> None:
    """Gives the driver back the memory that no tensor uses. Without a GPU, it does nothing."""
    for index in gpus_in_use:
        gpu.activate(index)
        gpu.memory().recall_loans()
        gpu.memory().pool.free_all_blocks()
