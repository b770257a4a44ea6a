"""The half-normal distribution."""

from __future__ import annotations

import math

from .._tensor import Tensor
from ._folded import Folded
from .normal import Normal


class HalfNormal(Folded):
    """The absolute value of ``Normal(0, scale)``."""

    _family = Normal

    @property
    def mean(self) -> Tensor:
        return self.scale * math.sqrt(2 / math.pi)

    @property
    def variance(self) -> Tensor:
        return self.scale**2 * (1 - 2 / math.pi)
