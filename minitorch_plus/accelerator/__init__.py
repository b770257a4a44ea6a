"""The machine's accelerator, whatever its type. Here that is a CUDA GPU, or none."""

from __future__ import annotations

import importlib
from typing import Any

from .. import _exports
from .._core.device import DeviceLike, device as Device

__all__ = [
    "current_accelerator",
    "current_device_index",
    "device_count",
    "empty_cache",
    "is_available",
    "max_memory_allocated",
    "memory_allocated",
    "reset_peak_memory_stats",
    "set_device_index",
    "synchronize",
]


def _cuda() -> Any:
    return importlib.import_module("..cuda", __package__)


def is_available() -> bool:
    """Whether there is an accelerator that can be used."""
    return bool(_cuda().is_available())


def device_count() -> int:
    """How many there are."""
    return int(_cuda().device_count())


def current_accelerator(check_available: bool = False) -> Device | None:
    """``device("cuda")``, or None. Availability is checked whatever ``check_available`` is."""
    return Device("cuda") if is_available() else None


def current_device_index() -> int:
    """Which one ``"cuda"`` means in this thread."""
    return int(_cuda().current_device())


def set_device_index(device: DeviceLike, /) -> None:
    """Chooses which one ``"cuda"`` means in this thread."""
    _cuda().set_device(device)


def synchronize(device: DeviceLike | None = None, /) -> None:
    """Waits for the work that has been queued on it."""
    _cuda().synchronize(device)


def empty_cache() -> None:
    """Gives its unused memory back to the driver."""
    _cuda().empty_cache()


def memory_allocated(device_index: DeviceLike | None = None, /) -> int:
    """The bytes that its tensors hold."""
    return int(_cuda().memory_allocated(device_index))


def max_memory_allocated(device_index: DeviceLike | None = None, /) -> int:
    """The peak of ``memory_allocated``."""
    return int(_cuda().max_memory_allocated(device_index))


def reset_peak_memory_stats(device_index: DeviceLike | None = None, /) -> None:
    """Starts that peak afresh."""
    _cuda().reset_peak_memory_stats(device_index)


_exports.publish(__name__)
