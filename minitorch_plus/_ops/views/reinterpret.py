"""The same bytes as another dtype."""

from __future__ import annotations

from ..._core import Spec
from ..._core.dtype import dtype as DType
from ..._dispatch import Tensor, ViewPrimitive, bind, shifting


class Reinterpret(ViewPrimitive):
    kind: DType
    differentiable = False
    batch = shifting()

    def infer(self, x: Spec) -> Spec:
        old, new = x.itemsize, self.kind.itemsize
        if old == new:
            return x.viewed(x.shape, x.strides, self.kind)
        elif not x.ndim or (x.strides[-1] != old and x.shape[-1] != 1 and x.size):
            problem = "its last axis must be contiguous"
        elif any(n % new for n in (x.shape[-1] * old, *x.strides[:-1])):
            problem = f"its last size and other strides must be multiples of {new} bytes"
        else:
            shape = *x.shape[:-1], x.shape[-1] * old // new
            return x.viewed(shape, (*x.strides[:-1], new), self.kind)
        raise RuntimeError(
            f"can't view {x.dtype} of shape {list(x.shape)} as {self.kind}: {problem}"
        )


def reinterpret(input: Tensor, kind: DType) -> Tensor:
    """``input.view(dtype)``."""
    if input.storage_offset() * input._dtype.itemsize % kind.itemsize:
        raise RuntimeError(
            f"can't view {input.dtype} at storage offset {input.storage_offset()} as {kind}"
        )
    return bind(Reinterpret(kind), input.resolve_conj().resolve_neg())
