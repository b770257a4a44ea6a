"""The hyperbolic tangent as a transform."""

from __future__ import annotations

import math

from ..._tensor import Tensor
from ...nn import functional as F
from .. import constraints
from ._rising import Rising


class TanhTransform(Rising):
    """``y = tanh(x)``. Give ``cache_size=1``, since a saturated value can't be inverted."""

    codomain = constraints.interval(-1.0, 1.0)

    def _call(self, x: Tensor) -> Tensor:
        return x.tanh()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.atanh()

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return 2 * (math.log(2) - x - F.softplus(-2 * x))
