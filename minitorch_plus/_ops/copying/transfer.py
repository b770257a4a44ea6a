"""A copy on another device."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.coo_array import CooArray
from ...core.device import device
from ...core.dtypes import bfloat16, float16
from ...engine.apply import apply
from ...engine.moved import Moved
from ...engine.op import Gradients, Op
from ...kernels.transfer import move

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Transfer(Op):
    widens = False
    follows_strides = True

    def __init__(self, origin: device, destination: device, blocking: bool) -> None:
        self.origin, self.destination, self.blocking = origin, destination, blocking

    def forward(self, x: Array) -> Moved:
        return Moved(move(x, self.destination, self.blocking), self.destination)

    def forward_sparse(self, x: CooArray) -> Moved:
        indices, values = (move(a, self.destination, self.blocking) for a in (x.indices, x.values))
        return Moved(CooArray(indices, values, x.shape, x.coalesced), self.destination)

    def backward(self, grad: Tensor) -> Gradients:
        return transfer(grad, self.origin)


def transfer(input: Tensor, where: device, non_blocking: bool = False) -> Tensor:
    """The tensor on a device that ``usable_device`` gave; itself, if it is there."""
    if input._device is where:
        return input
    if input._dtype._unusual and input._dtype not in (float16, bfloat16):
        raise NotImplementedError(f"tensors of {input.dtype} live on the CPU, not on {where}")
    return apply(Transfer(input._device, where, not non_blocking), input)
