"""The real or the imaginary parts of a complex tensor."""

from __future__ import annotations

from ..._core import Spec
from ..._core.spec import CONJUGATED, NEGATED, UNFLIPPED
from ..._dispatch import ViewPrimitive, shifting


class Part(ViewPrimitive):
    index: int  # 0 for the real ones
    batch = shifting()

    def infer(self, z: Spec) -> Spec:
        if not z.dtype.is_complex:
            raise RuntimeError(f"expected a complex tensor, not {z.dtype}")
        negated = z.flip == NEGATED or (z.flip == CONJUGATED and self.index)
        parts = z.viewed(z.shape, z.strides, z.dtype.to_real())
        return parts.marked(flip=NEGATED if negated else UNFLIPPED)

    def start(self, z: Spec) -> int:
        return self.index * z.itemsize // 2
