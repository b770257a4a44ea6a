"""The half-normal distribution."""

from __future__ import annotations

import math

from .._tensor import Tensor
from ._folded import Folded
from ._shapes import Number
from .normal import Normal
from .transforms import AbsTransform


class HalfNormal(Folded):
    """The absolute value of ``Normal(0, scale)``."""

    def __init__(self, scale: Number, validate_args: bool | None = None) -> None:
        super().__init__(Normal(0, scale, False), AbsTransform(), validate_args)

    @property
    def mean(self) -> Tensor:
        return self.scale * math.sqrt(2 / math.pi)

    @property
    def variance(self) -> Tensor:
        return self.scale**2 * (1 - 2 / math.pi)
