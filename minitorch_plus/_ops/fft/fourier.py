"""The transform of complex signals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, Shape
from ..._core.arrays import namespace
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply

if TYPE_CHECKING:
    from ..._tensor import Tensor


# The array library's ``norm`` that divides a forward transform by each power of its length.
NORMS = {0.0: "backward", 0.5: "ortho", 1.0: "forward"}


class Fourier(Op):
    """A transform in either direction, divided by its length to the given ``power``."""

    def __init__(self, axes: Shape, inverse: bool, power: float) -> None:
        self.axes, self.inverse, self.power = axes, inverse, power

    def forward(self, x: Array) -> Array:
        fft = namespace(x).fft
        if self.inverse:
            return fft.ifftn(x, axes=self.axes, norm=NORMS[1 - self.power])
        return fft.fftn(x, axes=self.axes, norm=NORMS[self.power])

    def backward(self, grad: Tensor) -> Gradients:
        return apply(Fourier(self.axes, not self.inverse, self.power), grad)
