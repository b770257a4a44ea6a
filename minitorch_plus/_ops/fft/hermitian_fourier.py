"""The inverse transform from half of a spectrum to a real signal."""

from __future__ import annotations

from ..._core import Array, Shape, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting
from ..._kernels.reference.fourier import from_half
from .real_fourier import RealFourier


class HermitianFourier(Primitive):
    """``lengths`` are the result's along the axes."""

    axes: Shape
    lengths: Shape
    power: float
    jvp, batch = linear_in(), shifting("axes")

    def infer(self, x: Spec) -> Spec:
        shape = [self.lengths[-1] if axis == self.axes[-1] else n for axis, n in enumerate(x.shape)]
        return x.like(shape, x.dtype.to_real())

    def forward(self, x: Array) -> Array:
        return from_half(x, self.axes, self.lengths, self.power, True)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        half = bind(RealFourier(self.axes, self.power), grad)
        # A frequency stands for its mirror image too, unless that is itself.
        counts = grad.new_ones(half.shape[self.axes[-1]])
        counts[1 : (self.lengths[-1] + 1) // 2] = 2
        return half * counts.view(-1, *[1] * (grad.ndim - 1 - self.axes[-1]))
