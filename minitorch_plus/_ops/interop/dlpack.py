"""Shares memory with other array libraries through DLPack."""

from __future__ import annotations

from typing import Any

from ..._core import namespace_of
from ..._core.device import DeviceLike
from ..._core.dtype import QUANTIZED
from ..._dispatch import Tensor, is_sparse, public
from ..._dispatch.memory import lend, storage_of
from ..creation.from_data import as_tensor
from .capsule import Capsule
from .importing import NARROW_CODES, imported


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
    if input.is_cuda:
        namespace_of(input._device)  # whose current stream the consumer's must wait for
        if options.get("copy") and options.get("dl_device") in (None, device_code(input)):
            input, options["copy"] = input.clone(), None  # CuPy copies only to the host
    if kind not in NARROW_CODES:
        return lend(input).__dlpack__(**options)
    capsule = lend(input).view(f"u{kind.itemsize}").__dlpack__(**options)
    Capsule(capsule).element[0] = NARROW_CODES[kind][0]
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
    array = imported(ext_tensor)
    if copy is False and min(array.strides, default=0) < 0:
        raise ValueError(f"a tensor can't share memory with negative strides, {array.strides}")
    result = as_tensor(array, device=device)
    return result.clone() if copy else result
