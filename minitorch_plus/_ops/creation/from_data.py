"""Tensors from Python's numbers and lists, and from NumPy's arrays."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import CPU, Array, spec_of
from ..._core.arrays import quiet
from ..._core.device import DeviceLike, usable_device
from ..._core.dtypes import DTypeLike, as_dtype, dtype_of, get_default_dtype
from ..._core.gpu import device_count
from ..._core.size import Size
from ..._dispatch import Tensor, bind, is_tensor, public
from ..._dispatch.memory import adopt
from ..copying.transfer import transfer
from ..interop.gpu_arrays import array_on_gpu
from ..interop.importing import imported
from .load import Load
from .nested_lists import read_nested


def _unless_memory(data: Any, dtype: DTypeLike | None) -> Any:
    """A storage or a GPU's array becomes a tensor over its memory. Bytes are read as ``dtype``."""
    if hasattr(type(data), "_as_tensor"):
        return data._as_tensor(dtype)
    if is_tensor(data) or not hasattr(data, "__cuda_array_interface__"):
        return data
    array = array_on_gpu(data)
    return adopt(array if _has_usable_strides(array) else array.copy())


@public
def tensor(
    data: Any,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A new tensor with a copy of ``data``: a number, nested lists, an array or a tensor.

    The copy has no history. To share memory instead, use ``as_tensor``.

    Args:
        data: The values. Lists at the same depth must have the same length, which gives the shape.
        dtype: By default, Python floats get the default dtype and ints ``int64``; arrays and
            tensors keep theirs.

    Example:
        >>> torch.tensor([[1, 2], [3, 4.5]])
        tensor([[1.0000, 2.0000],
                [3.0000, 4.5000]])
        >>> torch.tensor(3).shape
        torch.Size([])
    """
    kind = None if dtype is None else as_dtype(dtype)
    data = _unless_memory(data, dtype)
    if is_tensor(data):
        result = data.detach().to(device=device, dtype=kind, copy=True)
    else:
        if not isinstance(data, np.ndarray):
            data = quiet().run(read_nested, data, kind)
        elif not data.dtype.isnative:
            data = data.astype(data.dtype.newbyteorder())
        spec = spec_of(data.shape, dtype_of(data.dtype), CPU, [abs(n) for n in data.strides])
        spec = spec.copied(kind) if data.size and 0 not in data.strides else spec.like(dtype=kind)
        result = transfer(bind(Load(spec), data), usable_device(device))
    if pin_memory and device_count():
        result = result.pin_memory()
    return result.requires_grad_() if requires_grad else result


def new_tensor(
    input: Tensor,
    data: Any,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """``tensor`` with this tensor's dtype and device.

    Args:
        data: A number, nested lists, an array or a tensor. It is copied.

    Example:
        >>> torch.ones(1, dtype=torch.float64).new_tensor([1, 2])
        tensor([1., 2.], dtype=torch.float64)
    """
    where = input._device if device is None else device
    return tensor(data, dtype=dtype or input._dtype, device=where, requires_grad=requires_grad)


@public
def as_tensor(
    data: Any, dtype: DTypeLike | None = None, device: DeviceLike | None = None
) -> Tensor:
    """Like ``tensor``, but shares an array's memory, and a tensor's history, if it can.

    Args:
        data: A number, nested lists, an array or a tensor.
        dtype: By default, as in ``tensor``. Another dtype than the data's means a copy, as does
            another device.

    Example:
        >>> x = torch.ones(2)
        >>> torch.as_tensor(x) is x
        True
        >>> torch.as_tensor([1, 2], dtype=torch.float32)
        tensor([1., 2.])
    """
    data = _unless_memory(data, dtype)
    if isinstance(data, np.ndarray) and data.dtype.isnative and _has_usable_strides(data):
        data, device = from_numpy(data), usable_device(device)
    if is_tensor(data):
        return data.to(device=device, dtype=dtype)
    return tensor(data, dtype=dtype, device=device)


@public
def from_numpy(ndarray: Array, /) -> Tensor:
    """A tensor that shares an array's memory, and has its shape and dtype.

    Args:
        ndarray: A NumPy array, none of whose strides is negative.

    Example:
        >>> import numpy as np
        >>> array = np.zeros(2, np.float32)
        >>> torch.from_numpy(array).add_(1)
        tensor([1., 1.])
        >>> array.tolist()
        [1.0, 1.0]
    """
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"expected np.ndarray (got {type(ndarray).__name__})")
    kind = dtype_of(ndarray.dtype)
    check_shareable(ndarray)
    return adopt(ndarray.view(np.ndarray), kind)


def check_shareable(array: Array) -> None:
    """Raises unless a tensor can lie over the array's memory."""
    if not _has_usable_strides(array):
        raise ValueError(
            f"strides {array.strides} must be non-negative multiples of the element size "
            f"{array.itemsize}; make a copy with array.copy()"
        )


def _has_usable_strides(array: Array) -> bool:
    return all(stride >= 0 and not stride % array.itemsize for stride in array.strides)


@public
def asarray(
    obj: Any,
    *,
    dtype: DTypeLike | None = None,
    device: DeviceLike | None = None,
    copy: bool | None = None,
    requires_grad: bool | None = None,
) -> Tensor:
    """``as_tensor`` that also takes DLPack objects and raw buffers, such as ``bytes``.

    The bytes of a buffer or an untyped storage are shared, and read as ``dtype``.
    ``copy`` demands a copy if True and forbids one if False. A tensor keeps its history unless
    ``requires_grad`` is False.
    """
    if copy is False and not is_tensor(obj) and hasattr(obj, "__cuda_array_interface__"):
        check_shareable(array_on_gpu(obj))
    obj = _unless_memory(obj, dtype)
    if not is_tensor(obj) and not isinstance(obj, np.ndarray | np.generic):
        if hasattr(obj, "__dlpack__"):
            obj = _unless_memory(imported(obj), dtype)
        else:
            with contextlib.suppress(TypeError):  # it is no buffer
                obj = memoryview(obj)
        if isinstance(obj, memoryview):
            obj = np.frombuffer(obj, as_dtype(dtype or get_default_dtype())._numpy)
    source = from_numpy(obj) if isinstance(obj, np.ndarray) else obj
    if is_tensor(source):
        result = source.to(device=device, dtype=dtype, copy=bool(copy))
    else:
        result = tensor(source, dtype=dtype, device=device)
    if copy is False and result is not source:
        raise ValueError(f"can't alias this {type(obj).__name__} as a tensor of {result.dtype}")
    if requires_grad is False and result.requires_grad:
        return result.detach()
    return result.requires_grad_() if requires_grad else result


def new(
    input: Tensor, *args: Any, size: Sequence[int] | None = None, device: DeviceLike | None = None
) -> Tensor:
    """The older ``new_tensor`` of a sequence, ``new_empty`` of sizes, or an alias of a tensor.

    Args:
        *args: The values as one sequence; the sizes as ints; or a tensor or a storage to share
            memory with.
        size: The sizes, by keyword.

    Example:
        >>> x = torch.ones(1)
        >>> x.new([2, 3]), x.new(2, 3).shape
        (tensor([2., 3.]), torch.Size([2, 3]))
    """
    if size is not None:
        return input.new_empty(*args, size=size, device=device)
    if len(args) != 1 or isinstance(args[0], Size) or not hasattr(args[0], "__len__"):
        return input.new_empty(*args or (0,), device=device)
    (source,) = args
    if hasattr(source, "data_ptr") and not is_tensor(source):  # a storage
        return input.new_empty(0, device=device).set_(source)
    if not is_tensor(source):
        return new_tensor(input, source, device=device)
    if source._dtype is not input._dtype:
        raise TypeError(f"new() expected a tensor of {input.dtype}, not {source.dtype}")
    return source.to(device=device)[...]
