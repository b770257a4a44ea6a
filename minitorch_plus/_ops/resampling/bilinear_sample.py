"""The usual case of ``grid_sample``, in one pass."""

from __future__ import annotations

from typing import Any

from ..._core import CPU, Array, Spec
from ..._dispatch import ALL, Gradients, OpNode, Primitive, Tensor, bind_several, decomposed
from ..._kernels.reference.bilinear import sample
from .bilinear_sample_backward import BilinearSampleBackward
from .nearest_pixel import read_nearest
from .taps import linear_taps, read_taps


class BilinearSample(Primitive):
    """Reads ``(N, C, H, W)`` at ``(N, points)`` positions in pixels, to ``(N, C, points)``."""

    nearest: bool  # the nearest of the four pixels gets all the weight
    saves = ALL
    jvp = batch = decomposed

    def infer(self, x: Spec, ys: Spec, xs: Spec) -> Any:
        return x.like((*x.shape[:2], ys.shape[1])) if x.device is CPU else NotImplemented

    def forward(self, x: Array, ys: Array, xs: Array) -> Array:
        return sample(x, ys, xs, self.nearest)

    def decompose(self, x: Tensor, ys: Tensor, xs: Tensor) -> Tensor:
        if self.nearest:
            return read_nearest(x, (ys, xs))
        return read_taps(x, [linear_taps(ys), linear_taps(xs)])

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, ys, xs = map(node.input, range(3))
        if self.nearest:
            op, flat = BilinearSampleBackward(True, True, False), ys.new_zeros(ys.shape)
            return bind_several(op, grad, x, ys, xs)[0] if node.needs(0) else None, flat, flat
        op = BilinearSampleBackward(False, node.needs(0), node.needs(1) or node.needs(2))
        return bind_several(op, grad, x, ys, xs)
