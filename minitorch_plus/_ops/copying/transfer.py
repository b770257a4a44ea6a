"""A copy on another device."""

from __future__ import annotations

from ..._core import META, Array, CooArray, Spec
from ..._core.device import device
from ..._core.dtypes import bfloat16, float16
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting
from ..._kernels.transfer import move


class Transfer(Primitive):
    destination: device
    blocking: bool
    widens = False
    jvp, batch = linear_in(), shifting()

    def infer(self, x: Spec) -> Spec:
        if x.device is META:
            raise NotImplementedError(
                f"Cannot copy out of meta tensor; no data! (shape {list(x.shape)}) To move a "
                "module, use to_empty() in place of to()"
            )
        if (
            self.destination.type == "cuda"
            and x.dtype._unusual
            and x.dtype not in (float16, bfloat16)
        ):
            raise NotImplementedError(
                f"tensors of {x.dtype} live on the CPU, not on {self.destination}"
            )
        return x.copied(device=self.destination).stored_as(x.layout)

    def forward(self, x: Array) -> Array:
        return move(x, self.destination, self.blocking)

    def forward_sparse(self, x: CooArray) -> CooArray:
        return x.replaced(indices=self.forward(x.indices), values=self.forward(x.values))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return transfer(grad, node.input_spec().device)


def transfer(input: Tensor, where: device, non_blocking: bool = False) -> Tensor:
    """The tensor on a device that ``usable_device`` gave; itself, if it is there."""
    return input if input._device is where else bind(Transfer(where, not non_blocking), input)
