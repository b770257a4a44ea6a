"""Tensors from Python's numbers and lists, and from NumPy's arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array, quiet
from ...core.device import CPU, DeviceLike, usable_device
from ...core.dtypes import DTypeLike, as_dtype, dtype_of
from ...core.strides import (
    memory_order,
)
from ...engine.link import is_tensor, wrap
from ...kernels.reference.copying import copy
from .nested_lists import read_nested

if TYPE_CHECKING:
    from ..._tensor import Tensor


def tensor(
    data: Any,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A new tensor with a copy of ``data``: a number, nested lists, an array or a tensor.

    Python floats get the default dtype and ints ``int64``; arrays and tensors keep theirs.
    ``pin_memory`` is a hint that has no effect without a GPU.

    Example:
        >>> torch.tensor([[1, 2], [3, 4.5]]).dtype
        torch.float32
    """
    kind = None if dtype is None else as_dtype(dtype)
    if is_tensor(data):
        result = data.detach().to(device=device, dtype=kind, copy=True)
    elif isinstance(data, np.ndarray):
        if not data.dtype.isnative:
            data = data.astype(data.dtype.newbyteorder())
        own, order = dtype_of(data.dtype), memory_order(data)
        result = wrap(quiet().run(copy, data, (kind or own)._numpy, order), usable_device(device))
    else:
        result = wrap(quiet().run(read_nested, data, kind), usable_device(device))
    return result.requires_grad_() if requires_grad else result


def new_tensor(
    input: Tensor,
    data: Any,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """``tensor`` with this tensor's dtype and device."""
    where = input._device if device is None else device
    return tensor(data, dtype=dtype or input._dtype, device=where, requires_grad=requires_grad)


def as_tensor(
    data: Any, dtype: DTypeLike | None = None, device: DeviceLike | None = None
) -> Tensor:
    """Like ``tensor``, but shares an array's memory, and a tensor's history, if it can."""
    if isinstance(data, np.ndarray) and data.dtype.isnative and _has_usable_strides(data):
        data, device = from_numpy(data), usable_device(device)
    if is_tensor(data):
        return data.to(device=device, dtype=dtype)
    return tensor(data, dtype=dtype, device=device)


def from_numpy(ndarray: Array, /) -> Tensor:
    """A tensor that shares the array's memory."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"expected np.ndarray (got {type(ndarray).__name__})")
    kind = dtype_of(ndarray.dtype)
    if not _has_usable_strides(ndarray):
        raise ValueError(
            f"strides {ndarray.strides} must be non-negative multiples of the element size "
            f"{ndarray.itemsize}; make a copy with array.copy()"
        )
    return wrap(ndarray.view(np.ndarray), CPU, kind)


def _has_usable_strides(array: Array) -> bool:
    return all(stride >= 0 and not stride % array.itemsize for stride in array.strides)
