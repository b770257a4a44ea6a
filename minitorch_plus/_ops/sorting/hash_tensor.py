"""A checksum of the elements that does not depend on their order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array, Shape, namespace
from ...engine.apply import apply
from ...engine.op import Op
from ..arguments import Dims, reduced_axes, tensor_function
from ..forms import deliver

if TYPE_CHECKING:
    from ..._tensor import Tensor


class XorOfBits(Op):
    """The elements are 64 bits wide."""

    differentiable = False

    def __init__(self, axes: Shape, keepdim: bool) -> None:
        self.axes, self.keepdim = axes, keepdim

    def forward(self, x: Array) -> Array:
        return namespace(x).bitwise_xor.reduce(x.view("uint64"), self.axes, keepdims=self.keepdim)


@tensor_function
def hash_tensor(
    input: Tensor,
    dim: Dims = None,
    *,
    keepdim: bool = False,
    mode: int = 0,
    out: Tensor | None = None,
) -> Tensor:
    """The exclusive or, as ``uint64``, of the elements' bits once each is widened to 64.

    ``mode`` names the method, and 0 is the only one.
    """
    if mode != 0:
        raise RuntimeError(f"Unknown hash_tensor mode: {mode}")
    if input._dtype.is_complex:
        raise NotImplementedError(f"hash_tensor is not implemented for {input.dtype}")
    axes = reduced_axes(dim, input.ndim)
    if any(input.shape[axis] == 0 for axis in axes):
        error = RuntimeError if dim in (None, (), []) else IndexError
        raise error(f"hash_tensor: can't reduce an empty dimension of {list(input.shape)}")
    wide = input.double() if input._dtype.is_floating_point else input.long()
    return deliver(apply(XorOfBits(axes, keepdim), wide), out)
