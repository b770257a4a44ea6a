"""A copy on another device."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.coo_array import CooArray
from ...core.device import device
from ...engine.apply import apply
from ...engine.op import Gradients, Op
from ...kernels.transfer import move

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Transfer(Op):
    widens = False
    follows_strides = True

    def __init__(self, origin: device, destination: device, blocking: bool) -> None:
        self.origin, self.destination, self.blocking = origin, destination, blocking

    def forward(self, x: Array) -> Array:
        return move(x, self.destination, self.blocking)

    def forward_sparse(self, x: CooArray) -> CooArray:
        return CooArray(self.forward(x.indices), self.forward(x.values), x.shape, x.coalesced)

    def backward(self, grad: Tensor) -> Gradients:
        return transfer(grad, self.origin)


def transfer(input: Tensor, where: device, non_blocking: bool = False) -> Tensor:
    """The tensor on a device that ``usable_device`` gave; itself, if it is there."""
    if input._device is where:
        return input
    if input.is_quantized:
        raise NotImplementedError(f"tensors of {input.dtype} live on the CPU, not on {where}")
    return apply(Transfer(input._device, where, not non_blocking), input)
