"""The transform from a real signal to half of its spectrum."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, Shape
from ..._core.arrays import namespace
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply
from ..padding.constant_pad import constant_pad_nd
from .fourier import NORMS, Fourier

if TYPE_CHECKING:
    from ..._tensor import Tensor


class RealFourier(Op):
    """The last of the axes keeps only the frequencies that are not negative."""

    def __init__(self, axes: Shape, power: float) -> None:
        self.axes, self.power = axes, power

    def forward(self, x: Array) -> Array:
        return namespace(x).fft.rfftn(x, axes=self.axes, norm=NORMS[self.power])

    def backward(self, grad: Tensor) -> Gradients:
        whole = resized(grad, self.axes[-1], self.input_shape()[self.axes[-1]])
        return apply(Fourier(self.axes, True, self.power), whole).real


def resized(x: Tensor, axis: int, length: int) -> Tensor:
    """Cuts the end off an axis, or adds zeros to it."""
    missing = length - x.shape[axis]
    if missing > 0:
        return constant_pad_nd(x, [0, 0] * (x.ndim - 1 - axis) + [0, missing])
    return x.narrow(axis, 0, length) if missing else x
