"""The same bytes as another dtype."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.dtype import dtype as DType
from ...engine.apply import apply
from ...engine.view_op import ViewOp

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Reinterpret(ViewOp):
    differentiable = False

    def __init__(self, kind: DType) -> None:
        self.kind = kind

    def forward(self, x: Array) -> Array:
        try:
            return x.view(self.kind._numpy)
        except ValueError as error:
            raise RuntimeError(
                f"can't view {x.dtype} of shape {list(x.shape)} as {self.kind}: {error}"
            ) from None


def reinterpret(input: Tensor, kind: DType) -> Tensor:
    """``input.view(dtype)``."""
    if input.storage_offset() * input._dtype.itemsize % kind.itemsize:
        raise RuntimeError(
            f"can't view {input.dtype} at storage offset {input.storage_offset()} as {kind}"
        )
    return apply(Reinterpret(kind), input)
