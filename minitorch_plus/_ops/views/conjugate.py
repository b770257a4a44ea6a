"""The conjugate of a complex tensor, without a copy."""

from __future__ import annotations

from ..._core import Spec
from ..._core.spec import CONJUGATED, UNFLIPPED
from ..._dispatch import Gradients, OpNode, Tensor, ViewPrimitive, shifting


class Conjugate(ViewPrimitive):
    """Only the spec changes. Plans conjugate what kernels read from the view, and write to it."""

    batch = shifting()

    def infer(self, x: Spec) -> Spec:
        return x.marked(flip=UNFLIPPED if x.flip else CONJUGATED)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.conj()
