"""The base of ops that reduce some dimensions to one element."""

from __future__ import annotations

from typing import Any

from ..._core import Shape, Spec
from ..._core.dtype import dtype
from ..._dispatch import Batch, OpNode, Primitive, Tensor, bind


class Reduction(Primitive):
    """An op over ``axes``, which its result keeps with size 1 if ``keepdim``."""

    axes: Shape
    keepdim: bool

    def result_dtype(self, kind: dtype) -> dtype:
        return kind

    def kept(self, shape: Shape) -> list[int]:
        return [1 if dim in self.axes else n for dim, n in enumerate(shape)]

    def infer(self, x: Spec) -> Any:
        kept = self.kept(x.shape)
        shape = kept if self.keepdim else [n for d, n in enumerate(kept) if d not in self.axes]
        return x.like(shape, self.result_dtype(x.dtype))

    def with_dims(self, node: OpNode, reduced: Tensor) -> Tensor:
        """A tensor of the result's shape, made to broadcast against the input."""
        return reduced if self.keepdim else reduced.reshape(self.kept(node.input_shape()))

    def batch(self, batch: Batch) -> Any:
        x, axes = batch.whole(), tuple([axis + 1 for axis in self.axes])
        if len(axes) == batch.specs[0].ndim != 1:  # some take one axis or all
            x, axes = x.reshape(batch.size, batch.specs[0].size), (1,)
        return bind(self.replace(axes=axes), x)
