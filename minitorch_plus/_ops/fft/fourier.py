"""The transform of complex signals."""

from __future__ import annotations

from ..._core import Array, Shape, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting
from ..._kernels.reference.fourier import transform


class Fourier(Primitive):
    """A transform in either direction, divided by its length to the given ``power``."""

    axes: Shape
    inverse: bool
    power: float
    jvp, batch = linear_in(), shifting("axes")

    def infer(self, x: Spec) -> Spec:
        return x.like()

    def forward(self, x: Array) -> Array:
        return transform(x, self.axes, self.inverse, self.power)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Fourier(self.axes, not self.inverse, self.power), grad)
