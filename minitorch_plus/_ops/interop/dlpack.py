"""Shares memory with other array libraries through DLPack.

NumPy does the exchange. It doesn't know the narrow dtypes, so they pass through it as unsigned
integers of their width, and the capsule's type code is changed on the way.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from ..._core import Array, dtypes
from ..._core.device import DeviceLike
from ..._core.dtype import QUANTIZED
from ..._dispatch import Tensor, is_sparse, public
from ..._dispatch.memory import lend, storage_of
from ..creation.from_data import as_tensor
from .capsule import Capsule

_UNSIGNED = 1
_UNKNOWN_TO_NUMPY = {
    dtypes.bfloat16: (4, 16),
    dtypes.complex32: (5, 32),
    dtypes.float8_e4m3fn: (10, 8),
    dtypes.float8_e4m3fnuz: (11, 8),
    dtypes.float8_e5m2: (12, 8),
    dtypes.float8_e5m2fnuz: (13, 8),
}


def export(input: Tensor, **options: Any) -> Any:
    """The ``__dlpack__`` protocol. A conjugate or negative view is exported as a copy."""
    if input.requires_grad:
        raise BufferError("Can't export tensors that require gradient, use tensor.detach()")
    kind = input._dtype
    if is_sparse(input) or input.is_meta or kind._category == QUANTIZED:
        raise BufferError(
            f"DLPack can't describe a tensor of {input.layout} and {kind} on {input.device}"
        )
    if input._spec.flip and options.get("copy") is False:
        raise BufferError("Can't export a conjugate or negative view without a copy")
    if input.is_cpu and options.get("stream") == -1:  # "don't wait", which NumPy doesn't know
        options["stream"] = None
    if kind not in _UNKNOWN_TO_NUMPY:
        return lend(input).__dlpack__(**options)
    capsule = lend(input).view(f"u{kind.itemsize}").__dlpack__(**options)
    Capsule(capsule).element[0] = _UNKNOWN_TO_NUMPY[kind][0]
    return capsule


def device_code(input: Tensor) -> tuple[int, int]:
    """The ``__dlpack_device__`` protocol."""
    code: tuple[int, int] = storage_of(input).bytes().__dlpack_device__()
    return code


@public
def to_dlpack(tensor: Tensor) -> Any:
    """A DLPack capsule that shares the tensor's memory. It can be used once."""
    return export(tensor.detach())


@public
def from_dlpack(
    ext_tensor: Any, *, device: DeviceLike | None = None, copy: bool | None = None
) -> Tensor:
    """A tensor that shares the memory of another library's array, or of a DLPack capsule.

    Memory is copied if ``copy`` is True, or if its strides are negative and ``copy`` is None.

    Example:
        >>> import numpy
        >>> torch.from_dlpack(numpy.arange(3))
        tensor([0, 1, 2])
    """
    capsule = Capsule(_capsule_of(ext_tensor))
    element = tuple(capsule.element)
    narrow = next((kind for kind, code in _UNKNOWN_TO_NUMPY.items() if code == element), None)
    if narrow is not None:
        capsule.element[0] = _UNSIGNED
    array = np.from_dlpack(capsule)
    if not (capsule.read_only or array.flags.writeable):
        array = _writable(array)
    if copy is False and min(array.strides, default=0) < 0:
        raise ValueError(f"a tensor can't share memory with negative strides, {array.strides}")
    result = as_tensor(array if narrow is None else array.view(narrow._numpy), device=device)
    return result.clone() if copy else result


def _capsule_of(source: Any) -> Any:
    if not hasattr(source, "__dlpack__"):
        return source
    try:
        return source.__dlpack__(max_version=(1, 0))
    except TypeError:  # a library from before DLPack 1
        return source.__dlpack__()


def _writable(array: Array) -> Array:
    """NumPy takes an unversioned capsule to be read-only, and its older releases any capsule."""
    interface = array.__array_interface__
    interface["data"] = interface["data"][0], False
    return np.asarray(SimpleNamespace(__array_interface__=interface, owner=array))
