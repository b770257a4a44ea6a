"""Gamma and Dirichlet samples, which have a gradient by their concentration."""

from __future__ import annotations

import numpy as np

from ..._core import Array, Spec, namespace
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public, shifting
from ..._kernels.allocation import empty
from ..._kernels.reference.rejection_sampling import fill_gamma
from ..precision import require_floating
from .draw import fill_in_order
from .gamma_slope import _standard_gamma_grad
from .generator import Generator


class StandardGamma(Primitive):
    saves = (0,)
    saves_result = True
    batch = shifting()

    def infer(self, alpha: Spec, generator: type | None) -> Spec:
        return alpha.like()

    def forward(self, alpha: Array, generator: Generator | None) -> Array:
        sample = empty(alpha.shape, alpha.dtype, namespace(alpha))
        fill_in_order(fill_gamma, tuple(range(alpha.ndim)), sample, generator, alpha)
        return sample

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * _standard_gamma_grad(node.input(), node.result())

    def is_random(self) -> bool:
        return True


@public
def _standard_gamma(input: Tensor, generator: Generator | None = None) -> Tensor:
    """For each concentration in ``input``, a gamma sample of scale 1."""
    require_floating(input, "_standard_gamma")
    return bind(StandardGamma(), input, generator)


@public
def _sample_dirichlet(input: Tensor, generator: Generator | None = None) -> Tensor:
    """Probabilities that sum to 1 along the last dimension, and are never quite 0 or 1."""
    require_floating(input, "_sample_dirichlet")
    gammas = _standard_gamma(input.double(), generator)
    limits = np.finfo(np.float32 if input._dtype._narrow else input._dtype._numpy)
    shares = (gammas / gammas.sum(-1, True)).clamp(float(limits.tiny), 1 - float(limits.epsneg))
    return shares.to(input.dtype)
