"""Softplus as a transform."""

from __future__ import annotations

from ..._tensor import Tensor
from ...nn import functional as F
from .. import constraints
from ._rising import Rising


class SoftplusTransform(Rising):
    """``y = log(1 + exp(x))``."""

    codomain = constraints.positive

    def _call(self, x: Tensor) -> Tensor:
        return F.softplus(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return y + (-(-y).expm1()).log()

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return -F.softplus(-x)
