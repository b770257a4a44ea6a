"""The transform of complex signals."""

from __future__ import annotations

from ..._core import Array, Shape, Spec, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting

# The array library's ``norm`` that divides a forward transform by each power of its length.
NORMS = {0.0: "backward", 0.5: "ortho", 1.0: "forward"}


class Fourier(Primitive):
    """A transform in either direction, divided by its length to the given ``power``."""

    axes: Shape
    inverse: bool
    power: float
    jvp, batch = linear_in(), shifting("axes")

    def infer(self, x: Spec) -> Spec:
        return x.like()

    def forward(self, x: Array) -> Array:
        fft = namespace(x).fft
        if self.inverse:
            return fft.ifftn(x, axes=self.axes, norm=NORMS[1 - self.power])
        return fft.fftn(x, axes=self.axes, norm=NORMS[self.power])

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Fourier(self.axes, not self.inverse, self.power), grad)
