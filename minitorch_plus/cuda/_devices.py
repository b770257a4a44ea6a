"""Which GPUs there are, and which is the current one."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from types import SimpleNamespace

from .._core import gpu, state
from .._core.device import DeviceLike, device as Device, gpus_in_use, usable_device
from .._dispatch.deferring import settle_all
from .._kernels.cuda import faults


def gpu_of(device: DeviceLike | None) -> Device:
    """The GPU that an argument names; None is the current one."""
    wanted = Device("cuda" if device is None else device)
    if wanted.type != "cuda":
        raise ValueError(f"Expected a cuda device, but got: {device}")
    return usable_device(wanted)


def index_of(device: DeviceLike | None) -> int:
    """The index of ``gpu_of(device)``."""
    return gpu_of(device).index or 0


def is_available() -> bool:
    """Whether CuPy is installed and has a GPU to run on. It never raises.

    Example:
        >>> device = "cuda" if torch.cuda.is_available() else "cpu"
        >>> torch.ones(2, device=device).sum().item()
        2.0
    """
    return gpu.device_count() > 0


def is_initialized() -> bool:
    """Whether a GPU has been used."""
    return bool(gpus_in_use)


def init() -> None:
    """Starts using the current GPU now, which would otherwise happen on first need."""
    gpu_of(None)


def current_device() -> int:
    """The index of the GPU that ``"cuda"`` means in this thread."""
    return index_of(None)


def set_device(device: DeviceLike) -> None:
    """Chooses the GPU that ``"cuda"`` means in this thread. A negative index does nothing."""
    if not (isinstance(device, int) and device < 0):
        state.current_gpu = index_of(device)
        gpu.activate(state.current_gpu)


@contextlib.contextmanager
def device(device: DeviceLike | None) -> Iterator[None]:
    """``set_device`` for the length of a ``with`` block. None changes nothing."""
    before = state.current_gpu
    set_device(-1 if device is None else device)
    try:
        yield
    finally:
        state.current_gpu = before


def get_device_properties(device: DeviceLike | None = None) -> SimpleNamespace:
    """A GPU's ``name``, ``major``, ``minor``, ``total_memory`` and ``multi_processor_count``."""
    found = gpu.require_cupy().cuda.runtime.getDeviceProperties(index_of(device))
    return SimpleNamespace(
        name=found["name"].decode(),
        major=found["major"],
        minor=found["minor"],
        total_memory=found["totalGlobalMem"],
        multi_processor_count=found["multiProcessorCount"],
    )


def get_device_name(device: DeviceLike | None = None) -> str:
    """A GPU's model, such as ``"NVIDIA H100"``."""
    return str(get_device_properties(device).name)


def get_device_capability(device: DeviceLike | None = None) -> tuple[int, int]:
    """A GPU's compute capability, such as ``(9, 0)``.

    Args:
        device: Which GPU; by default, the current one.

    Example:
        >>> recent = torch.cuda.is_available() and torch.cuda.get_device_capability() >= (8, 0)
    """
    properties = get_device_properties(device)
    return properties.major, properties.minor


def is_bf16_supported(including_emulation: bool = True) -> bool:
    """Whether the current GPU takes ``bfloat16``; False if there is none.

    Before compute capability 8.0, a GPU can only emulate it.
    """
    return is_available() and (including_emulation or get_device_capability() >= (8, 0))


def synchronize(device: DeviceLike | None = None) -> None:
    """Waits for all of a GPU's work. If some of it met a bad index, that is raised here."""
    settle_all()
    faults.synchronize(index_of(device))
