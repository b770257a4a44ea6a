"""The absolute value as a transform."""

from __future__ import annotations

from ..._tensor import Tensor
from .. import constraints
from ._transform import Transform


class AbsTransform(Transform):
    """``y = abs(x)``."""

    domain = constraints.real
    codomain = constraints.positive

    def _call(self, x: Tensor) -> Tensor:
        return x.abs()

    def _inverse(self, y: Tensor) -> Tensor:
        return y
