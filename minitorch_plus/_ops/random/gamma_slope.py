"""The derivative of a gamma sample."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Primitive, Tensor, bind, public, shifting
from ..._kernels.reference.gamma_slope import gamma_slope
from ..precision import require_floating


class GammaSlope(Primitive):
    """It has no derivative of its own, and backward says so."""

    batch = shifting()

    def infer(self, alpha: Spec, sample: Spec) -> Spec:
        return sample.like()

    def forward(self, alpha: Array, sample: Array) -> Array:
        return gamma_slope(alpha, sample)


@public
def _standard_gamma_grad(input: Tensor, output: Tensor) -> Tensor:
    """The derivative of the gamma samples ``output`` by their concentrations ``input``."""
    require_floating(output, "_standard_gamma_grad")
    return bind(GammaSlope(), input.expand_as(output), output)
