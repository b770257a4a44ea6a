"""The transform from a real signal to half of its spectrum."""

from __future__ import annotations

from ..._core import Array, Shape, Spec, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting
from ..padding.constant_pad import constant_pad_nd
from .fourier import NORMS, Fourier


class RealFourier(Primitive):
    """The last of the axes keeps only the frequencies that are not negative."""

    axes: Shape
    power: float
    jvp, batch = linear_in(), shifting("axes")

    def infer(self, x: Spec) -> Spec:
        shape = [n // 2 + 1 if axis == self.axes[-1] else n for axis, n in enumerate(x.shape)]
        return x.like(shape, x.dtype.to_complex())

    def forward(self, x: Array) -> Array:
        return namespace(x).fft.rfftn(x, axes=self.axes, norm=NORMS[self.power])

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        whole = resized(grad, self.axes[-1], node.input_shape()[self.axes[-1]])
        return bind(Fourier(self.axes, True, self.power), whole).real


def resized(x: Tensor, axis: int, length: int) -> Tensor:
    """Cuts the end off an axis, or adds zeros to it."""
    missing = length - x.shape[axis]
    if missing > 0:
        return constant_pad_nd(x, [0, 0] * (x.ndim - 1 - axis) + [0, missing])
    return x.narrow(axis, 0, length) if missing else x
