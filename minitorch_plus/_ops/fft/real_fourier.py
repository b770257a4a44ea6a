"""The transform from a real signal to half of its spectrum."""

from __future__ import annotations

from ..._core import Array, Shape, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, linear_in, shifting
from ..._kernels.reference.fourier import from_half, to_half
from ..padding.constant_pad import constant_pad_nd


class RealFourier(Primitive):
    """The last of the axes keeps only the frequencies that are not negative.

    Given the ``lengths`` of a signal along the axes, it is the transpose of that transform.
    """

    axes: Shape
    power: float
    lengths: Shape = ()
    jvp, batch = linear_in(), shifting("axes")

    def infer(self, x: Spec) -> Spec:
        shape, last = list(x.shape), self.axes[-1]
        shape[last] = self.lengths[-1] if self.lengths else shape[last] // 2 + 1
        return x.like(shape, x.dtype.to_real() if self.lengths else x.dtype.to_complex())

    def forward(self, x: Array) -> Array:
        if self.lengths:
            return from_half(x, self.axes, self.lengths, self.power, False)
        return to_half(x, self.axes, self.power)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        lengths = () if self.lengths else tuple([node.input_shape()[axis] for axis in self.axes])
        return bind(RealFourier(self.axes, self.power, lengths), grad)


def resized(x: Tensor, axis: int, length: int) -> Tensor:
    """Cuts the end off an axis, or adds zeros to it."""
    missing = length - x.shape[axis]
    if missing > 0:
        return constant_pad_nd(x, [0, 0] * (x.ndim - 1 - axis) + [0, missing])
    return x.narrow(axis, 0, length) if missing else x
