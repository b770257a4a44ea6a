"""The pieces of a gradient, as copies that lie in the same order as it does."""

from __future__ import annotations

from itertools import accumulate, pairwise

from ..._core import CPU, Array, Shape, Spec
from ..._dispatch import Fused, Kernel, Tensor, exact
from ..._kernels.allocation import empty_like
from ..._kernels.reference.elementwise import SMALL
from ..._kernels.reference.joining import cut


class CatBackward(Fused):
    dim: int
    lengths: Shape
    widens = False
    launches_once = True

    def infer(self, x: Spec) -> tuple[Spec, ...]:
        before, after = x.shape[: self.dim], x.shape[self.dim + 1 :]
        return tuple([x.like((*before, length, *after)) for length in self.lengths])

    def kernel(self, x: Spec) -> Kernel:
        bounds = pairwise(accumulate(self.lengths, initial=0))
        keys = [(*[slice(None)] * self.dim, slice(*pair)) for pair in bounds]
        if x.size <= SMALL and x.device is CPU:
            return exact(lambda grad: [grad[key].copy() for key in keys])

        def pieces(grad: Array) -> list[Array]:
            parts = [empty_like(grad[key]) for key in keys]
            cut(grad, self.dim, parts)
            return parts

        return pieces

    def decompose(self, x: Tensor) -> tuple[Tensor, ...]:
        return tuple(x.split(self.lengths, self.dim))
