"""Batch normalisation with the statistics that training left."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._core import Array
from ..._dispatch import Gradients
from ..._dispatch.adapter import wrap
from ..._kernels.reference import normalization as kernels
from ..precision import widened
from .standardize import Standardize

if TYPE_CHECKING:
    from ..._tensor import Tensor


class FrozenBatchNorm(Standardize):
    reuses_gradient = True

    def __init__(self, eps: float, channels_last: bool) -> None:
        self.eps, self.follows_strides = eps, channels_last

    def forward(self, x: Array, weight: Array, bias: Array, mean: Array, variance: Array) -> Array:
        rstd = (variance + self.eps) ** -0.5
        self.keep(mean.copy(), rstd)  # a training step may move them before backward runs
        return kernels.batch_norm_frozen(x, weight, bias, mean, rstd)

    def backward(self, grad: Tensor) -> Gradients:
        shape, grad = self.parameter_shape(grad.shape), widened(grad)
        mean, rstd = (wrap(kept.reshape(shape), grad._device) for kept in self.kept())
        unit = (self.input(0) - mean) * rstd
        return self.weighted(grad) * rstd, *self.parameter_gradients(grad, unit)

    def fused_backward(self, grad: Array, spare: bool = False) -> Any:
        x, weight = self.input_array(0), self.input_array(1)
        mean, rstd = self.kept()
        return self.wanted(kernels.batch_norm_backward(grad, x, weight, mean, rstd, True, spare))
