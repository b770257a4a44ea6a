"""The sigmoid as a transform."""

from __future__ import annotations

from ..._basics import finfo
from ..._tensor import Tensor
from ...nn import functional as F
from .. import constraints
from ._rising import Rising


class SigmoidTransform(Rising):
    """``y = sigmoid(x)``, kept just inside (0, 1)."""

    codomain = constraints.unit_interval

    def _call(self, x: Tensor) -> Tensor:
        return _inside(x.sigmoid())

    def _inverse(self, y: Tensor) -> Tensor:
        y = _inside(y)
        return y.log() - (-y).log1p()

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return -F.softplus(-x) - F.softplus(x)


def _inside(y: Tensor) -> Tensor:
    limits = finfo(y.dtype)
    return y.clamp(limits.tiny, 1 - limits.eps)
