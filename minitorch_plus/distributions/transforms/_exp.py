"""The exponential as a transform."""

from __future__ import annotations

from ..._tensor import Tensor
from .. import constraints
from ._rising import Rising


class ExpTransform(Rising):
    """``y = exp(x)``."""

    codomain = constraints.positive

    def _call(self, x: Tensor) -> Tensor:
        return x.exp()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return x
