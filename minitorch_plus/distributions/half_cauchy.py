"""The half-Cauchy distribution."""

from __future__ import annotations

import math

from .._ops.exports import full_like
from .._tensor import Tensor
from ._folded import Folded
from .cauchy import Cauchy


class HalfCauchy(Folded):
    """The absolute value of ``Cauchy(0, scale)``."""

    _family = Cauchy

    @property
    def mean(self) -> Tensor:
        return full_like(self.scale, math.inf)

    @property
    def variance(self) -> Tensor:
        return self.mean
