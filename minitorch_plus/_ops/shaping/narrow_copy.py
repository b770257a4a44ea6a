"""A copy of consecutive positions of one dimension, in the order in which they lie."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor
from ..._kernels.allocation import empty_like
from ..._kernels.reference.copying import copy_into


class NarrowCopy(Fused):
    dim: int
    length: int
    widens = False

    def infer(self, x: Spec, start: type) -> Spec:
        return x.like((*x.shape[: self.dim], self.length, *x.shape[self.dim + 1 :]))

    def forward(self, x: Array, start: int) -> Array:
        part = x[(*[slice(None)] * self.dim, slice(start, start + self.length))]
        return copy_into(empty_like(part), part)

    def decompose(self, x: Tensor, start: int) -> Tensor:
        return x.narrow(self.dim, start, self.length)
