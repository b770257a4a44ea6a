"""The base of ops that reduce some dimensions to one element."""

from __future__ import annotations

from typing import Any

from ..._core import Shape, Spec
from ..._core.dtype import dtype
from ..._dispatch import OpNode, Primitive, Tensor


class Reduction(Primitive):
    """An op over ``axes``, which its result keeps with size 1 if ``keepdim``."""

    axes: Shape
    keepdim: bool

    def result_dtype(self, kind: dtype) -> dtype:
        return kind

    def infer(self, x: Spec) -> Any:
        kept = [(1 if dim in self.axes else n) for dim, n in enumerate(x.shape)]
        shape = kept if self.keepdim else [n for d, n in enumerate(kept) if d not in self.axes]
        return x.like(shape, self.result_dtype(x.dtype))

    def with_dims(self, node: OpNode, reduced: Tensor) -> Tensor:
        """A tensor of the result's shape, made to broadcast against the input."""
        shape = [1 if dim in self.axes else n for dim, n in enumerate(node.input_shape())]
        return reduced if self.keepdim else reduced.reshape(shape)
