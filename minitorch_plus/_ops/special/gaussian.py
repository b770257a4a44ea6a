"""The error function, the normal distribution's integral, and their inverses."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import error_function
from ..forms import in_place_by_out
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL, pointwise
from .special import Special

_PEAK_SLOPE = 2 / math.sqrt(math.pi)
_ROOT_TAU = math.sqrt(2 * math.pi)


class Erf(Analytic):
    compute = staticmethod(error_function.erf)
    accepts = REAL

    def slope(self, x: Tensor) -> Tensor:
        return _PEAK_SLOPE * (-x * x).exp()


@public
def erf(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The error function, :math:`\frac{2}{\sqrt\pi} \int_0^x e^{-t^2} dt`.

    Example:
        >>> torch.tensor([0.0, 1.0]).erf()
        tensor([0.0000, 0.8427])
    """
    return pointwise(Erf(), input, out=out)


class Erfc(Special):
    function = staticmethod(error_function.erfc)

    def slope(self, x: Tensor) -> Tensor:
        return -_PEAK_SLOPE * (-x * x).exp()


@public
def erfc(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``1 - erf(input)``, accurate even where that is tiny."""
    return pointwise(Erfc(), input, out=out)


class Erfcx(Special):
    function = staticmethod(error_function.erfcx)
    saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input()
        return grad * (2 * x * node.result() - _PEAK_SLOPE)


@public
def erfcx(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``exp(input**2) * erfc(input)``, which neither overflows nor underflows to the right."""
    return pointwise(Erfcx(), input, out=out)


class Erfinv(Special):
    function = staticmethod(error_function.erfinv)

    def compute(self, y: Array) -> Array:
        single = y.dtype == np.float32
        return error_function.erfinv_of_float32(y) if single else super().compute(y)

    def slope(self, x: Tensor) -> Tensor:
        return erfinv(x).square().exp() / _PEAK_SLOPE


@public
def erfinv(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse of ``erf``, on ``[-1, 1]``."""
    return pointwise(Erfinv(), input, out=out)


class Ndtr(Special):
    def function(self, x: Array) -> Array:
        return error_function.erfc(-x * math.sqrt(0.5)) / 2

    def slope(self, x: Tensor) -> Tensor:
        return (-0.5 * x * x).exp() / _ROOT_TAU


@public
def ndtr(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The probability that a standard normal variable is below ``input``."""
    return pointwise(Ndtr(), input, out=out)


class LogNdtr(Special):
    function = staticmethod(error_function.log_ndtr)
    saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input()
        return grad * ((-0.5 * x * x - node.result()).exp() / _ROOT_TAU)


@public
def log_ndtr(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``log(ndtr(input))``, accurate far into both tails."""
    return pointwise(LogNdtr(), input, out=out)


class Ndtri(Special):
    function = staticmethod(error_function.ndtri)
    saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * _ROOT_TAU * (node.result().square() / 2).exp()


@public
def ndtri(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The quantile of the standard normal distribution: the inverse of ``ndtr``."""
    return pointwise(Ndtri(), input, out=out)


erf_ = in_place_by_out(erf)
erfc_ = in_place_by_out(erfc)
erfinv_ = in_place_by_out(erfinv)
