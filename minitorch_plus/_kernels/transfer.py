"""Moves arrays between the host and GPUs."""

from __future__ import annotations

import numpy as np

from .._core import CPU, Array, namespace, namespace_of
from .._core.device import device, device_of
from .._core.gpu_streams import order_gpus
from .._core.strides import inverse_permutation, memory_order
from .cuda.faults import raise_pending
from .reference.copying import contiguous, fill


def move(array: Array, where: device, blocking: bool = True) -> Array:
    """The array on a device, with its dimensions in the same order; itself, if it is there."""
    if device_of(array) is where:
        return array
    if not array.flags.c_contiguous:
        order = memory_order(array)
        moved = move(contiguous(array.transpose(order)), where, blocking)
        return moved.transpose(inverse_permutation(order))
    if where is CPU:
        namespace(array)  # makes its GPU the current one
        raise_pending(array.device.id)  # type: ignore[attr-defined]
        return array.get()  # type: ignore[attr-defined]
    xp = namespace_of(where)
    if not isinstance(array, np.ndarray):
        order_gpus(source := array.device.id, target := where.index or 0)
        moved = xp.array(array)
        order_gpus(target, source)  # which must not overwrite the array until it has been read
        return moved
    if array.ndim == 0:  # a number travels as a kernel's argument, which waits for nothing
        fill(moved := xp.empty((), array.dtype), array.item())
        return moved
    return xp.asarray(array, blocking=blocking)


def to_host(array: Array) -> Array:
    """The array as NumPy's. From a GPU that is a copy, which waits for the GPU's work."""
    return array if isinstance(array, np.ndarray | np.generic) else move(array, CPU)
