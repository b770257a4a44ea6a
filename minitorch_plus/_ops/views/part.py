"""The real or the imaginary parts of a complex tensor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Spec
from ..._core.spec import CONJUGATED, NEGATED, UNFLIPPED
from ..._dispatch import ViewPrimitive, bind, shifting

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Part(ViewPrimitive):
    index: int  # 0 for the real ones
    batch = shifting()

    def infer(self, z: Spec) -> Spec:
        if not z.dtype.is_complex:
            raise RuntimeError(f"expected a complex tensor, not {z.dtype}")
        negated = z.flip == NEGATED or (z.flip == CONJUGATED and self.index)
        parts = z.viewed(z.shape, z.strides, z.dtype.to_real())
        return parts.marked(flip=NEGATED if negated else UNFLIPPED)

    def decompose_sparse(self, z: Tensor) -> Tensor:
        from ..sparse.entries import entry_values, with_values  # which use views

        return with_values(z, bind(self, entry_values(z)).clone())

    def start(self, z: Spec) -> int:
        return self.index * z.itemsize // 2
