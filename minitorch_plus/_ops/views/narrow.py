"""The view of consecutive positions of one dimension."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Spec
from ..._dispatch import ViewPrimitive, shifting
from ..._dispatch.graph.view import ONE_OF_SEVERAL

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Narrow(ViewPrimitive):
    """The start is an operand, so a loop has one plan. A length of None drops the dimension."""

    dim: int
    length: int | None
    one_of_several: bool = False
    saves = (1,)
    batch = shifting("dim")

    def infer(self, x: Spec, start: type) -> Spec:
        shape, strides = list(x.shape), list(x.strides)
        if self.length is None:
            del shape[self.dim], strides[self.dim]
        else:
            shape[self.dim] = self.length
        return x.viewed(shape, strides)

    def decompose_sparse(self, x: Tensor, start: int) -> Tensor:
        part = start if self.length is None else slice(start, start + self.length)
        return x[(*[slice(None)] * self.dim, part)]

    def start(self, x: Spec, start: int) -> int:
        return start * x.strides[self.dim]

    def frozen(self) -> str | None:
        return ONE_OF_SEVERAL if self.one_of_several else None

    def name(self) -> str:
        return "Slice"
