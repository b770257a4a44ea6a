"""The top-level switches that hold for the whole process."""

from __future__ import annotations

import importlib
from types import ModuleType

from ._core.device import DeviceLike, device as Device
from ._dispatch import is_tensor
from ._kernels import switches

__all__ = [
    "are_deterministic_algorithms_enabled",
    "get_deterministic_debug_mode",
    "get_device_module",
    "get_float32_matmul_precision",
    "get_num_interop_threads",
    "is_deterministic_algorithms_warn_only_enabled",
    "is_warn_always_enabled",
    "set_deterministic_debug_mode",
    "set_float32_matmul_precision",
    "set_flush_denormal",
    "set_num_interop_threads",
    "set_warn_always",
    "typename",
    "use_deterministic_algorithms",
]

_interop_threads = 1
_warn_always = False


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    """Asks for the same bits on every run.

    On a CPU that already holds, unless ``backends.cudnn.benchmark`` is set, which this overrides.
    ``empty`` and ``resize_`` then fill new memory: see ``utils.deterministic``.
    """
    if not (isinstance(mode, bool) and isinstance(warn_only, bool)):
        raise TypeError(f"mode and warn_only must be bools, not {mode!r} and {warn_only!r}")
    switches.deterministic, switches.deterministic_warn_only = mode, warn_only


def set_deterministic_debug_mode(debug_mode: int | str) -> None:
    """``use_deterministic_algorithms``, by level: "default", "warn" or "error", or 0, 1 or 2."""
    if not isinstance(debug_mode, int | str):
        raise TypeError(f"debug_mode must be a str or an int, not {debug_mode!r}")
    levels: dict[int | str, int] = {"default": 0, "warn": 1, "error": 2}
    level = levels.get(debug_mode, debug_mode)
    if level not in (0, 1, 2):
        raise RuntimeError(f"debug_mode must be 0, 1, 2 or in {list(levels)}, not {debug_mode!r}")
    use_deterministic_algorithms(level != 0, warn_only=level == 1)


def get_deterministic_debug_mode() -> int:
    """The level that ``set_deterministic_debug_mode`` would need for the present settings."""
    return 2 - switches.deterministic_warn_only if switches.deterministic else 0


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


def set_warn_always(b: bool, /) -> None:
    """A hint with no effect: every warning always reaches Python's ``warnings`` filters."""
    global _warn_always
    _warn_always = bool(b)


def is_warn_always_enabled() -> bool:
    """What ``set_warn_always`` was last given."""
    return _warn_always


def set_flush_denormal(mode: bool) -> bool:
    """Returns False, which means that denormal numbers can't be flushed to zero here."""
    return False


def set_num_interop_threads(count: int, /) -> None:
    """A hint with no effect: a thread's ops run one after another."""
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
