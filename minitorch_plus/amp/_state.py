"""Reads and sets this thread's autocast state."""

from __future__ import annotations

from .._core import state
from .._core.device import device
from .._core.dtype import dtype as DType
from .._core.dtypes import bfloat16, float16
from .._transforms.autocast import Autocast, active_autocast, replace_autocast


def is_autocast_available(device_type: str) -> bool:
    """Whether ``autocast`` accepts a type of device."""
    return device(device_type).type not in ("meta", "hip")


def is_autocast_enabled(device_type: str = "cuda") -> bool:
    """Whether autocast is on in this thread, for a type of device.

    Args:
        device_type: ``"cuda"`` or ``"cpu"``.

    Example:
        >>> with torch.autocast("cpu"):
        ...     torch.is_autocast_enabled("cpu")
        True
    """
    return active_autocast(device(device_type).type) is not None


def get_autocast_dtype(device_type: str) -> DType:
    """The narrow dtype that autocast uses now, or would use, on a type of device."""
    kind = device(device_type).type
    if mode := active_autocast(kind):
        return mode.low
    return state.autocast_dtypes.get(kind, bfloat16 if kind == "cpu" else float16)


def set_autocast_enabled(device_type: str | bool, enabled: bool | None = None) -> None:
    """Turns autocast on or off, with no block. A lone bool applies to ``"cuda"``."""
    if isinstance(device_type, bool):
        enabled, device_type = device_type, "cuda"
    kind = device(device_type).type
    replace_autocast(kind, Autocast(kind, get_autocast_dtype(kind)) if enabled else None)


def set_autocast_dtype(device_type: str, dtype: DType) -> None:
    """Chooses the narrow dtype for a type of device, with no block."""
    if not isinstance(dtype, DType):
        raise TypeError(f"dtype must be a torch.dtype, not {dtype!r}")
    kind = device(device_type).type
    state.autocast_dtypes[kind] = dtype
    if active_autocast(kind):
        replace_autocast(kind, Autocast(kind, dtype))


def is_autocast_cpu_enabled() -> bool:
    """The older spelling of ``is_autocast_enabled("cpu")``."""
    return is_autocast_enabled("cpu")


def get_autocast_cpu_dtype() -> DType:
    """The older spelling of ``get_autocast_dtype("cpu")``."""
    return get_autocast_dtype("cpu")


def get_autocast_gpu_dtype() -> DType:
    """The older spelling of ``get_autocast_dtype("cuda")``."""
    return get_autocast_dtype("cuda")


def clear_autocast_cache() -> None:
    """Does nothing: weights are cast on each use, so no copy can be stale."""
