"""Activations that multiply the input by a gate between 0 and 1."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, public
from ..._kernels.reference.error_function import erf
from ..pointwise.pointwise import INEXACT, pointwise
from .activation import Activation, activate
from .sigmoidal import logistic

_PEAK_DENSITY = 1 / math.sqrt(2 * math.pi)
_TANH_SCALE = math.sqrt(2 / math.pi)
_TANH_CUBIC = 0.044715


def _normal_cdf(x: Array) -> Array:
    return 0.5 + 0.5 * erf(x * math.sqrt(0.5))


class Gelu(Activation):
    def compute(self, x: Array) -> Array:
        return x * _normal_cdf(x)

    def chain(self, x: Array, grad: Array) -> Array:
        return grad * (_normal_cdf(x) + x * _PEAK_DENSITY * np.exp(-0.5 * x * x))

    def curvature(self, x: Tensor) -> Tensor:
        return _PEAK_DENSITY * (-0.5 * x * x).exp() * (2 - x * x)


def _cubic(x: Any) -> Any:
    return _TANH_SCALE * x * (1 + _TANH_CUBIC * x * x)


def _cubic_slope(x: Any) -> Any:
    return _TANH_SCALE * (1 + 3 * _TANH_CUBIC * x * x)


class GeluTanh(Activation):
    def compute(self, x: Array) -> Array:
        return 0.5 * x * (1 + np.tanh(_cubic(x)))

    def chain(self, x: Array, grad: Array) -> Array:
        t = np.tanh(_cubic(x))
        return 0.5 * grad * (1 + t + x * (1 - t * t) * _cubic_slope(x))

    def curvature(self, x: Tensor) -> Tensor:
        t: Tensor = _cubic(x).tanh()
        slope: Tensor = _cubic_slope(x)
        bend = slope + x * (3 * _TANH_SCALE * _TANH_CUBIC * x - t * slope * slope)
        return bend * (1 - t * t)


@public
def gelu(input: Tensor, approximate: str = "none", *, out: Tensor | None = None) -> Tensor:
    r""":math:`x \Phi(x)`, where :math:`\Phi` is the normal distribution's CDF.

    Its options are those of ``nn.GELU``.

    Example:
        >>> F.gelu(torch.tensor([-1.0, 1.0]))
        tensor([-0.1587,  0.8413])
    """
    if approximate not in ("none", "tanh"):
        raise RuntimeError(f"approximate argument must be either none or tanh, not {approximate!r}")
    return pointwise(Gelu() if approximate == "none" else GeluTanh(), input, out=out)


class Silu(Activation):
    accepts = INEXACT

    def compute(self, x: Array) -> Array:
        return x / (1 + np.exp(-x))

    def chain(self, x: Array, grad: Array) -> Array:
        gate = logistic(x)
        return grad * gate * (1 + x * (1 - gate))

    def curvature(self, x: Tensor) -> Tensor:
        gate = x.sigmoid()
        return gate * (1 - gate) * (2 + x * (1 - 2 * gate))


@public
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    r""":math:`x \sigma(x) = x / (1 + e^{-x})`, also known as swish.

    Example:
        >>> F.silu(torch.tensor([-1.0, 0.0, 2.0]))
        tensor([-0.2689,  0.0000,  1.7616])
    """
    return activate(Silu(), input, inplace)


class Mish(Activation):
    def compute(self, x: Array) -> Array:
        return x * np.tanh(np.log1p(np.exp(x)))

    def chain(self, x: Array, grad: Array) -> Array:
        t = np.tanh(np.log1p(np.exp(x)))
        return grad * (t + x * logistic(x) * (1 - t * t))

    def curvature(self, x: Tensor) -> Tensor:
        s, t = x.sigmoid(), x.logaddexp(x.new_zeros(())).tanh()
        return s * (1 - t * t) * (2 + x * (1 - s - 2 * s * t))


@public
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    """``input * tanh(softplus(input))``."""
    return activate(Mish(), input, inplace)
