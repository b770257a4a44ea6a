"""Distributions folded at zero."""

from __future__ import annotations

import math
from types import MappingProxyType

from .._ops.exports import where, zeros_like
from .._tensor import Tensor
from . import constraints
from ._location_scale import LocationScale
from ._shapes import Number
from .transformed_distribution import TransformedDistribution
from .transforms._abs import AbsTransform


class Folded(TransformedDistribution):
    """The absolute value of a distribution that is symmetric about zero."""

    arg_constraints = MappingProxyType({"scale": constraints.positive})
    support = constraints.nonnegative
    has_rsample = True
    _family: type[LocationScale]

    def __init__(self, scale: Number, validate_args: bool | None = None) -> None:
        base = self._family(0, scale, False)
        self.scale = base.scale
        super().__init__(base, AbsTransform(), validate_args)

    @property
    def mode(self) -> Tensor:
        return zeros_like(self.scale)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return where(value >= 0, self.base_dist.log_prob(value) + math.log(2), -math.inf)

    def cdf(self, value: Tensor) -> Tensor:
        self._check(value)
        return 2 * self.base_dist.cdf(value) - 1

    def icdf(self, value: Tensor) -> Tensor:
        return self.base_dist.icdf((value + 1) / 2)

    def entropy(self) -> Tensor:
        return self.base_dist.entropy() - math.log(2)
