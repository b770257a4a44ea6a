"""The error function, the normal distribution's integral, and their inverses."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...kernels.reference import error_function
from ..pointwise.analytic import Analytic
from ..pointwise.pointwise import REAL
from ..pointwise.signatures import unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Erf(Analytic):
    r"""The error function, :math:`\frac{2}{\sqrt\pi} \int_0^x e^{-t^2} dt`."""

    compute = staticmethod(error_function.erf)
    formula = ("erf",)
    accepts = REAL

    def slope(self, x: Tensor) -> Tensor:
        return 2 / math.sqrt(math.pi) * (-x * x).exp()


erf, erf_ = unary("erf", Erf)
