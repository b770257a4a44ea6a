"""The gated linear unit."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, decomposed, public
from ..._kernels.allocation import empty
from ..._kernels.reference.elementwise import map_into
from ..arguments import wrap_dim
from .glu_backward import GluBackward, gated, halves


class Glu(Primitive):
    dim: int
    saves = (0,)
    widens = False
    launches_once = True
    jvp = batch = decomposed

    def infer(self, x: Spec) -> Any:
        if not x.size or not x.c_contiguous or x.form:
            return NotImplemented
        return x.like([size // 2 if dim == self.dim else size for dim, size in enumerate(x.shape)])

    def forward(self, x: Array) -> Array:
        value, gate = halves(x, self.dim)
        return map_into(empty(value.shape, x.dtype, namespace(x)), gated, (value, gate))

    def decompose(self, x: Tensor) -> Tensor:
        half = x.shape[self.dim] // 2
        return x.narrow(self.dim, 0, half) * x.narrow(self.dim, half, half).sigmoid()

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(GluBackward(self.dim), node.input(), grad)


@public
def glu(input: Tensor, dim: int = -1) -> Tensor:
    """The first half of ``input`` along ``dim``, times the sigmoid of the second half.

    Args:
        input: A tensor whose size along ``dim`` is even. The result has half of that.

    Example:
        >>> F.glu(torch.tensor([3.0, 5.0, 0.0, 0.0]))
        tensor([1.5000, 2.5000])
    """
    if not input.ndim:
        raise RuntimeError("glu does not support scalars because halving size must be even")
    if not input._dtype.is_floating_point:
        raise NotImplementedError(f"glu is not implemented for {input.dtype}")
    dim = wrap_dim(dim, input.ndim)
    if input.shape[dim] % 2:
        raise RuntimeError(
            f"Halving dimension must be even, but dimension {dim} is size {input.shape[dim]}"
        )
    return bind(Glu(dim), input)
