"""Moves a module to another dtype, device or memory format."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from .... import __future__ as future
from ...._core import memory_format as formats
from ...._core.device import DeviceLike, usable_device
from ...._core.dtypes import DTypeLike
from ...._ops.copying.copy import read_destination
from ...._ops.exports import empty_like
from ...._tensor import Tensor
from ....autograd.grad_mode import no_grad
from ...parameter import Parameter, is_lazy
from .traversal import Traversal


class Conversion(Traversal):
    """Parameters stay the same objects, so ties hold and an optimizer goes on working."""

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        for child in self.children() if recurse else ():
            child._apply(fn)
        for name, parameter in self._parameters.items():
            if parameter is not None:
                self._parameters[name] = _converted(parameter, fn)
        for name, buffer in self._buffers.items():
            if buffer is not None:
                self._buffers[name] = _converted(buffer, fn) if is_lazy(buffer) else fn(buffer)
        return self

    def to(
        self,
        *args: Any,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        non_blocking: bool = False,
        copy: bool | None = None,
        memory_format: formats.memory_format | None = None,
    ) -> Self:
        """Converts the module in place; takes the arguments of ``Tensor.to``, but refuses ``copy``.

        The dtype applies to floating-point and complex tensors only, and the memory format to
        those of 4 and 5 dimensions.
        """
        device, kind, flags = read_destination(args, device, dtype)
        if flags and len(args) - len(flags) < 2 and read_destination(args, None, None)[1] is None:
            raise TypeError(f"to() takes a dtype before non_blocking, but got {args}")
        if copy is not None or len(flags) > 1:
            raise RuntimeError("nn.Module.to works in place and takes no copy; use copy.deepcopy")
        if device is not None:
            usable_device(device)
        if kind is not None and not (kind.is_floating_point or kind.is_complex):
            raise TypeError(f"nn.Module.to only accepts floating point or complex dtypes: {kind}")

        def convert(tensor: Tensor) -> Tensor:
            return tensor.to(
                device=device,
                dtype=kind if tensor.is_floating_point() or tensor.is_complex() else None,
                non_blocking=non_blocking or any(flags),
                memory_format=memory_format if tensor.ndim in (4, 5) else None,
            )

        return self._apply(convert)

    def to_empty(self, *, device: DeviceLike | None, recurse: bool = True) -> Self:
        """Gives every tensor new, uninitialised memory on a device."""
        return self._apply(lambda tensor: empty_like(tensor, device=device), recurse)

    def cpu(self) -> Self:
        """Moves the module to the host."""
        return self._apply(lambda tensor: tensor.cpu())  # an override of `to` may call this

    def cuda(self, device: DeviceLike | None = None) -> Self:
        """Moves the module to a GPU."""
        return Conversion.to(self, "cuda" if device is None else device)

    def share_memory(self) -> Self:
        """Moves every tensor to memory that other processes can share."""
        for name, tensor in (*self.named_parameters(), *self.named_buffers()):
            if is_lazy(tensor):
                raise RuntimeError(f"Can't share memory of {name!r}: call the lazy module first")
        return self._apply(lambda tensor: tensor.share_memory_())

    def type(self, dst_type: DTypeLike) -> Self:
        """Casts every tensor, even those of integers."""
        return self._apply(lambda tensor: tensor.type(dst_type))

    def half(self) -> Self:
        """Casts the floating-point tensors to ``float16``."""
        return self._apply(_if_floating(Tensor.half))

    def bfloat16(self) -> Self:
        """Casts the floating-point tensors to ``bfloat16``."""
        return self._apply(_if_floating(Tensor.bfloat16))

    def float(self) -> Self:
        """Casts the floating-point tensors to ``float32``."""
        return self._apply(_if_floating(Tensor.float))

    def double(self) -> Self:
        """Casts the floating-point tensors to ``float64``."""
        return self._apply(_if_floating(Tensor.double))


def _if_floating(cast: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    return lambda tensor: cast(tensor) if tensor.is_floating_point() else tensor


@no_grad()
def _converted(tensor: Tensor, convert: Callable[[Tensor], Tensor]) -> Tensor:
    """The tensor with new data; or another, if it can't hold that or the user asked for one."""
    if is_lazy(tensor):
        tensor.data = convert(tensor.data)
        return tensor
    data, grad = convert(tensor), tensor.grad
    if data.layout is not tensor.layout or future.get_overwrite_module_params_on_conversion():
        data = Parameter(data, False) if isinstance(tensor, Parameter) else data.detach()
        tensor = data.requires_grad_(tensor.requires_grad)
    elif data is not tensor:
        tensor.data = data
    if grad is not None and (grad := _converted(grad, convert)) is not tensor.grad:
        tensor.grad = grad
    return tensor
