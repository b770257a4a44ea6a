"""Moves a module to another dtype, device or memory format."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

from ...._core import memory_format as formats
from ...._core.device import DeviceLike, usable_device
from ...._core.dtypes import DTypeLike
from ...._ops.copying.copy import read_destination
from ...._ops.exports import empty_like
from ...._tensor import Tensor
from ....autograd.grad_mode import no_grad
from ...parameter import is_lazy
from .traversal import Traversal


class Conversion(Traversal):
    """Parameters stay the same objects, so ties hold and an optimizer goes on working."""

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        for child in self.children() if recurse else ():
            child._apply(fn)
        for parameter in self._parameters.values():
            if parameter is not None:
                _convert_in_place(parameter, fn)
                if parameter.grad is not None:
                    _convert_in_place(parameter.grad, fn)
        for name, buffer in self._buffers.items():
            if is_lazy(buffer):
                _convert_in_place(buffer, fn)
            elif buffer is not None:
                self._buffers[name] = fn(buffer)
        return self

    def to(
        self,
        *args: Any,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        non_blocking: bool = False,
        memory_format: formats.memory_format | None = None,
    ) -> Self:
        """Converts the module in place; takes the arguments of ``Tensor.to``.

        The dtype applies to floating-point and complex tensors only, and the memory format to
        those of 4 and 5 dimensions.
        """
        device, kind, _ = read_destination(args, device, dtype)
        if device is not None:
            usable_device(device)
        if kind is not None and not (kind.is_floating_point or kind.is_complex):
            raise TypeError(f"nn.Module.to only accepts floating point or complex dtypes: {kind}")

        def convert(tensor: Tensor) -> Tensor:
            return tensor.to(
                device=device,
                dtype=kind if tensor.is_floating_point() or tensor.is_complex() else None,
                non_blocking=non_blocking,
                memory_format=memory_format if tensor.ndim in (4, 5) else None,
            )

        return self._apply(convert)

    def to_empty(self, *, device: DeviceLike | None, recurse: bool = True) -> Self:
        """Gives every tensor new, uninitialised memory on a device."""
        return self._apply(lambda tensor: empty_like(tensor, device=device), recurse)

    def cpu(self) -> Self:
        """Moves the module to the host."""
        return self.to("cpu")

    def cuda(self, device: DeviceLike | None = None) -> Self:
        """Moves the module to a GPU."""
        return self.to("cuda" if device is None else device)

    def share_memory(self) -> Self:
        """Moves every tensor to memory that other processes can share."""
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
def _convert_in_place(tensor: Tensor, convert: Callable[[Tensor], Tensor]) -> None:
    converted = convert(tensor.data if is_lazy(tensor) else tensor)
    if converted is not tensor:
        tensor.data = converted
