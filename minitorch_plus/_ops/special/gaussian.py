"""The error function, the normal distribution's integral, and their inverses."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...kernels.reference import error_function
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL
from ..pointwise.signatures import unary
from .special import Special

if TYPE_CHECKING:
    from ..._tensor import Tensor

_PEAK_SLOPE = 2 / math.sqrt(math.pi)
_ROOT_TAU = math.sqrt(2 * math.pi)


class Erf(Analytic):
    r"""The error function, :math:`\frac{2}{\sqrt\pi} \int_0^x e^{-t^2} dt`."""

    compute = staticmethod(error_function.erf)
    formula = ("erf",)
    accepts = REAL

    def slope(self, x: Tensor) -> Tensor:
        return _PEAK_SLOPE * (-x * x).exp()


class Erfc(Special):
    """``1 - erf(input)``, accurate even where that is tiny."""

    kernel = staticmethod(error_function.erfc)

    def slope(self, x: Tensor) -> Tensor:
        return -_PEAK_SLOPE * (-x * x).exp()


class Erfcx(Special):
    """``exp(input**2) * erfc(input)``, which neither overflows nor underflows to the right."""

    kernel = staticmethod(error_function.erfcx)
    saves_result = True

    def slope(self, x: Tensor) -> Tensor:
        return 2 * x * self.result() - _PEAK_SLOPE


class Erfinv(Special):
    """The inverse of ``erf``, on ``[-1, 1]``."""

    kernel = staticmethod(error_function.erfinv)

    def slope(self, x: Tensor) -> Tensor:
        return erfinv(x).square().exp() / _PEAK_SLOPE


class Ndtr(Special):
    """The probability that a standard normal variable is below ``input``."""

    def kernel(self, x: Array) -> Array:
        return error_function.erfc(-x * math.sqrt(0.5)) / 2

    def slope(self, x: Tensor) -> Tensor:
        return (-0.5 * x * x).exp() / _ROOT_TAU


class LogNdtr(Special):
    """``log(ndtr(input))``, accurate far into both tails."""

    kernel = staticmethod(error_function.log_ndtr)
    saves_result = True

    def slope(self, x: Tensor) -> Tensor:
        return (-0.5 * x * x - self.result()).exp() / _ROOT_TAU


class Ndtri(Special):
    """The quantile of the standard normal distribution: the inverse of ``ndtr``."""

    kernel = staticmethod(error_function.ndtri)
    saves_result = True

    def slope(self, x: Tensor) -> Tensor:
        return _ROOT_TAU * (self.result().square() / 2).exp()


erf, erf_ = unary("erf", Erf)
erfc, erfc_ = unary("erfc", Erfc)
erfinv, erfinv_ = unary("erfinv", Erfinv)
erfcx = unary("erfcx", Erfcx)[0]
ndtr = unary("ndtr", Ndtr)[0]
log_ndtr = unary("log_ndtr", LogNdtr)[0]
ndtri = unary("ndtri", Ndtri)[0]
