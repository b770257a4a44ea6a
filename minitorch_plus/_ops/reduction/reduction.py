"""The base of ops that reduce some dimensions to one element."""

from __future__ import annotations

from typing import Any

from ...core.arrays import Shape
from ...engine.op import Op


class Reduction(Op):
    """An op over ``axes``, which its result keeps with size 1 if ``keepdim``."""

    def __init__(self, axes: Shape, keepdim: bool) -> None:
        self.axes, self.keepdim = axes, keepdim

    def with_dims(self, reduced: Any) -> Any:
        """A tensor or array of the result's shape, made to broadcast against the input."""
        if self.keepdim:
            return reduced
        shape = self.input_shape()
        return reduced.reshape([1 if dim in self.axes else n for dim, n in enumerate(shape)])
