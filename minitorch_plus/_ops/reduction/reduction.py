"""The base of ops that reduce some dimensions to one element."""

from __future__ import annotations

from typing import TypeVar

from ..._core import Array, Shape
from ..._dispatch.adapter import Op

Reduced = TypeVar("Reduced", bound=Array)


class Reduction(Op):
    """An op over ``axes``, which its result keeps with size 1 if ``keepdim``."""

    def __init__(self, axes: Shape, keepdim: bool) -> None:
        self.axes, self.keepdim = axes, keepdim

    def with_dims(self, reduced: Reduced) -> Reduced:
        """A tensor or array of the result's shape, made to broadcast against the input."""
        if self.keepdim:
            return reduced
        shape = self.input_shape()
        restored: Reduced = reduced.reshape(
            [1 if dim in self.axes else n for dim, n in enumerate(shape)]
        )
        return restored
