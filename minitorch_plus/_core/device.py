"""Where a tensor's memory lives."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import gpu
from .arrays import quiet
from .gpu_context import GpuContext
from .naming import known_as
from .thread_state import state

_TYPES = ("cpu", "cuda", "meta", "mps", "xpu", "xla", "hip", "hpu", "mtia")


@known_as("device")
class device:
    """A kind of processor, and optionally which one. As a context, it sets the default device.

    Example:
        >>> torch.device("cuda:1")
        device(type='cuda', index=1)
    """

    __slots__ = ("_context", "index", "type")
    type: str
    index: int | None
    _context: Callable[[], Any]  # runs kernels here; only what `usable_device` gives has one

    def __init__(self, type: DeviceLike, index: int | None = None) -> None:
        text = f"cuda:{type}" if isinstance(type, int) else type
        if not isinstance(text, str | device):
            raise TypeError(f"a device is a string, an index or a device, not {type!r}")
        text = str(text) if index is None else f"{text}:{index}"
        parts = re.fullmatch(r"([a-z]+)(?::(0|[1-9]\d*))?", text)
        if parts is None or parts[1] not in _TYPES:
            raise RuntimeError(
                f"Invalid device string: {text!r}; expected one of {', '.join(_TYPES)}, "
                "with an optional index as in 'cuda:0'"
            )
        self.type = parts[1]
        self.index = None if parts[2] is None else int(parts[2])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and (self.type, self.index) == (other.type, other.index)

    def __hash__(self) -> int:
        return hash((self.type, self.index))

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type={self.type!r}{index})"

    def __reduce__(self) -> tuple[Any, ...]:
        return device, (str(self),)

    def __enter__(self) -> device:
        state.default_devices += (self,)
        return self

    def __exit__(self, *exception: object) -> None:
        state.default_devices = state.default_devices[:-1]


DeviceLike: TypeAlias = device | str | int
CPU = device("cpu")
META = device("meta")  # whose tensors have no values
CPU._context = META._context = quiet
gpus_in_use: dict[int, device] = {}


def get_default_device() -> device:
    """The device on which this thread's factories make tensors when they are given none."""
    return state.default_devices[-1] if state.default_devices else state.base_device or CPU


def set_default_device(device: DeviceLike | None) -> None:
    """Chooses this thread's default device, outside any ``with device`` block. None is the CPU."""
    state.base_device = None if device is None else usable_device(device)


def device_of(array: Any) -> device:
    """Where an array is."""
    return CPU if isinstance(array, np.ndarray | np.generic) else _gpu(array.device.id)


def usable_device(wanted: DeviceLike | None) -> device:
    """The one object that stands for a ``device=`` argument, so tensors compare it by identity."""
    if wanted is None:
        wanted = get_default_device()
    if wanted is CPU:
        return CPU
    if not isinstance(wanted, device):
        wanted = device(wanted)
    if wanted.type in ("cpu", "meta"):
        return CPU if wanted.type == "cpu" else META
    if wanted.type != "cuda":
        raise RuntimeError(
            f"device '{wanted}' is not available: tensors live on 'cpu', 'cuda' or 'meta'"
        )
    return _gpu(state.current_gpu if wanted.index is None else wanted.index)


def _gpu(index: int) -> device:
    if index in gpus_in_use:
        return gpus_in_use[index]
    gpu.memory()  # which raises if there is no GPU
    if index >= gpu.device_count():
        raise RuntimeError(
            f"CUDA error: invalid device ordinal {index}: there are {gpu.device_count()} GPUs"
        )
    found = device("cuda", index)
    found._context = GpuContext(index)
    return gpus_in_use.setdefault(index, found)
