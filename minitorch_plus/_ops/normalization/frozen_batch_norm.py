"""Batch normalisation with the statistics that training left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core import Array
from ..._dispatch import Tensor
from ..._kernels.reference import normalization as kernels
from ..._kernels.reference.copying import copy
from ..._kernels.steps import as_step
from ..._kernels.widening import widened
from .standardize import Standardize


class FrozenBatchNorm(Standardize):
    def forward(
        self, x: Array, weight: Array, bias: Array, mean: Array, variance: Array
    ) -> tuple[Array, ...]:
        mean, rstd = widened(mean), as_step(inverse_deviation, variance, self.eps)
        # A training step may move the mean before backward runs.
        return kernels.batch_norm_frozen(x, weight, bias, mean, rstd), copy(mean), rstd

    def gradients(
        self, grad: Array, x: Array, weight: Array | None, mean: Array, rstd: Array, spare: bool
    ) -> Sequence[Array]:
        return kernels.batch_norm_backward(grad, x, weight, mean, rstd, True, spare)

    def differentiate(self, scaled: Tensor, x: Tensor, mean: Any, rstd: Any) -> Sequence[Tensor]:
        mean, rstd = (kept.reshape(self.parameter_shape(x.shape)) for kept in (mean, rstd))
        return scaled * rstd, (x - mean) * rstd

    def standardized(self, x: Tensor, *running: Any) -> tuple[Tensor, ...]:
        mean, variance = (kept.reshape(self.parameter_shape(x.shape)) for kept in running)
        return ((x - mean) * (variance.to(x.dtype) + self.eps).rsqrt(),)


def inverse_deviation(variance: Array, eps: float) -> Array:
    return (widened(variance) + eps) ** -0.5
