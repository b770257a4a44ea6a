"""Finds CuPy and the GPUs, on first need."""

from __future__ import annotations

import functools
import importlib
from typing import Any

from .gpu_memory import GpuMemory

_INSTALL = "pip install 'minitorch_plus[cuda13]' (or [cuda12], if nvidia-smi shows CUDA Version 12)"


@functools.cache
def _survey() -> tuple[int, str]:
    """How many GPUs can be used, and why, if that is none."""
    try:
        runtime = importlib.import_module("cupy").cuda.runtime
    except ImportError as error:
        state = "is not installed" if error.name == "cupy" else f"can't be imported ({error})"
        return 0, f"CuPy {state}. To install it: {_INSTALL}"
    try:
        count, reason = runtime.getDeviceCount(), "the driver lists no device"
    except (RuntimeError, OSError) as error:
        count, reason = 0, str(error)
    return count, (
        f"CuPy is installed, but found no NVIDIA driver with a GPU that it can use ({reason}). "
        f"If nvidia-smi lists one, install the CuPy that matches its driver: {_INSTALL}"
    )


def device_count() -> int:
    """How many GPUs can be used; 0 without CuPy or a driver.

    Example:
        >>> devices = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    """
    return _survey()[0]


def require_cupy() -> Any:
    """The ``cupy`` module. Without a GPU to run it on, an error that says what is missing."""
    count, problem = _survey()
    if not count:
        raise RuntimeError(f"CUDA is not available: {problem}")
    return importlib.import_module("cupy")


@functools.cache
def memory() -> GpuMemory:
    """The record of the GPUs' memory, which starts when the first of them is used."""
    return GpuMemory(require_cupy(), device_count())


def activate(index: int) -> Any:
    """Makes CuPy allocate and compute on one GPU from now on, in this thread. Returns CuPy.

    CuPy's current device follows the tensors. The one that ``"cuda"`` names is kept apart.
    """
    cupy = memory().cupy
    if device_count() > 1:
        cupy.cuda.runtime.setDevice(index)
    return cupy
