"""The half-Cauchy distribution."""

from __future__ import annotations

import math

from .._ops.exports import full_like
from .._tensor import Tensor
from ._folded import Folded
from ._shapes import Number
from .cauchy import Cauchy
from .transforms import AbsTransform


class HalfCauchy(Folded):
    """The absolute value of ``Cauchy(0, scale)``."""

    def __init__(self, scale: Number, validate_args: bool | None = None) -> None:
        super().__init__(Cauchy(0, scale, False), AbsTransform(), validate_args)

    @property
    def mean(self) -> Tensor:
        return full_like(self.scale, math.inf)

    @property
    def variance(self) -> Tensor:
        return self.mean
