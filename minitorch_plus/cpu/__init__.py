"""The CPU's answers to the questions that programs ask of any device."""

from .. import _exports
from .._core.device import DeviceLike
from .._dispatch.deferring import settle_all

__all__ = [
    "amp",
    "current_device",
    "device_count",
    "is_available",
    "set_device",
    "synchronize",
]


def is_available() -> bool:
    """True."""
    return True


def device_count() -> int:
    """1: all the cores are one device."""
    return 1


def current_device() -> str:
    """``"cpu"``."""
    return "cpu"


def set_device(device: DeviceLike) -> None:
    """Does nothing, as there is only one."""


def synchronize(device: DeviceLike | None = None) -> None:
    """Waits for the kernels that are still running. Only a clock can tell, and only in a
    ``forward``, a hook or compiled code: anywhere else an op has finished when it returns.
    """
    settle_all()


_exports.publish(__name__)
