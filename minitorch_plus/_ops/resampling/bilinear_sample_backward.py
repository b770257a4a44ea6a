"""The gradients of ``BilinearSample``."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec
from ..._dispatch import Fused, Tensor
from ..._kernels.reference.bilinear import sample_backward
from .taps import Taps, linear_taps, read_taps, spread_taps


class BilinearSampleBackward(Fused):
    nearest: bool  # then the points get no gradient from it
    to_image: bool
    to_points: bool

    def infer(self, grad: Spec, x: Spec, ys: Spec, xs: Spec) -> tuple[Spec | None, ...]:
        points = ys.like() if self.to_points else None
        return x.like() if self.to_image else None, points, points

    def forward(self, grad: Array, x: Array, ys: Array, xs: Array) -> Any:
        return sample_backward(grad, x, ys, xs, self.nearest, self.to_image, self.to_points)

    def decompose(self, grad: Tensor, x: Tensor, ys: Tensor, xs: Tensor) -> Any:
        rows, columns = (
            [(at.detach().round(), at.new_ones(at.shape))] if self.nearest else linear_taps(at)
            for at in (ys, xs)
        )
        to_x = spread_taps(grad, x.shape, [rows, columns]) if self.to_image else None
        if not self.to_points:
            return to_x, None, None
        slopes = [_slopes(rows), columns], [rows, _slopes(columns)]
        return to_x, *[(read_taps(x, axes) * grad).sum(1) for axes in slopes]


def _slopes(taps: Taps) -> Taps:
    """The same taps, with the derivatives of their weights."""
    return [
        (at, at.new_full(at.shape, slope)) for (at, _), slope in zip(taps, (-1, 1), strict=True)
    ]
