"""The top-level switches that hold for the whole process."""

from __future__ import annotations

import importlib
from types import ModuleType

from ._core.device import DeviceLike, device as Device
from ._dispatch import is_tensor
from ._kernels import switches

__all__ = [
    "are_deterministic_algorithms_enabled",
    "get_device_module",
    "get_float32_matmul_precision",
    "get_num_interop_threads",
    "is_deterministic_algorithms_warn_only_enabled",
    "set_float32_matmul_precision",
    "set_flush_denormal",
    "set_num_interop_threads",
    "typename",
    "use_deterministic_algorithms",
]

_interop_threads = 1


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    """Asks for the same bits on every run.

    On a CPU that already holds, unless ``backends.cudnn.benchmark`` is set, which this overrides.
    """
    if not isinstance(mode, bool):
        raise TypeError(f"mode must be a bool, not {mode!r}")
    switches.deterministic, switches.deterministic_warn_only = mode, bool(warn_only)


def are_deterministic_algorithms_enabled() -> bool:
    """The mode last given to ``use_deterministic_algorithms``."""
    return switches.deterministic


def is_deterministic_algorithms_warn_only_enabled() -> bool:
    """The ``warn_only`` last given to ``use_deterministic_algorithms``."""
    return switches.deterministic_warn_only


def set_float32_matmul_precision(precision: str) -> None:
    """``"high"`` and ``"medium"`` let a GPU multiply in TF32. A CPU always uses ``"highest"``."""
    if precision not in ("highest", "high", "medium"):
        raise RuntimeError(f"precision must be 'highest', 'high' or 'medium', not {precision!r}")
    switches.float32_matmul_precision = precision


def get_float32_matmul_precision() -> str:
    """What ``set_float32_matmul_precision`` was last given."""
    return switches.float32_matmul_precision


def set_flush_denormal(mode: bool) -> bool:
    """Returns False, which means that denormal numbers can't be flushed to zero here."""
    return False


def set_num_interop_threads(count: int, /) -> None:
    """A hint with no effect: each op runs in the thread that calls it."""
    global _interop_threads
    if count < 1:
        raise RuntimeError(f"set_num_interop_threads expects a positive integer, not {count}")
    _interop_threads = count


def get_num_interop_threads() -> int:
    """What ``set_num_interop_threads`` was last given."""
    return _interop_threads


def get_device_module(device: DeviceLike | None = None) -> ModuleType:
    """The namespace, such as ``cuda``, for a device; by default the accelerator's, or ``cpu``."""
    if device is None:
        device = importlib.import_module(".accelerator", __package__).current_accelerator() or "cpu"
    kind = Device(device).type
    if kind not in ("cpu", "cuda", "mps", "xpu"):
        raise RuntimeError(f"Device {kind!r} does not have a module")
    return importlib.import_module(f".{kind}", __package__)


def typename(obj: object, /) -> str:
    """A tensor's type, such as ``"torch.FloatTensor"``, or the dotted name of anything else's."""
    if is_tensor(obj):
        return str(obj.type())
    named = obj if hasattr(obj, "__qualname__") else type(obj)
    module = getattr(named, "__module__", None)
    prefix = "" if module in (None, "builtins") else f"{module}."
    return prefix + str(getattr(named, "__qualname__", ""))
