"""The gradient of a stack, as a copy of each layer."""

from __future__ import annotations

from typing import Any

from ..._core import CPU, Array, Spec, namespace
from ..._dispatch import Fused, Kernel, Tensor, exact
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.elementwise import SMALL
from ..._kernels.reference.joining import cut


class StackBackward(Fused):
    dim: int
    widens = False
    launches_once = True

    def infer(self, x: Spec) -> Any:
        return (x.like((*x.shape[: self.dim], *x.shape[self.dim + 1 :])),) * x.shape[self.dim]

    def kernel(self, x: Spec) -> Kernel:
        dim, layers = self.dim, self.infer(x)
        if x.size <= SMALL and x.device is CPU:
            keys = [(*[slice(None)] * dim, at) for at in range(len(layers))]
            return exact(lambda grad: [grad[key].copy() for key in keys])

        def pieces(grad: Array) -> list[Array]:
            parts = [empty(layer.shape, grad.dtype, namespace(grad)) for layer in layers]
            cut(merged(contiguous(grad), dim), dim, parts)
            return parts

        return pieces

    def decompose(self, x: Tensor) -> tuple[Tensor, ...]:
        return tuple(x.unbind(self.dim))


def merged(x: Array, dim: int) -> Array:
    """A view of a row-major array, in which a dimension and the next are one."""
    return x.reshape(*x.shape[:dim], -1, *x.shape[dim + 2 :])
