"""The logistic-normal distribution."""

from __future__ import annotations

from typing import Any, ClassVar

from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .normal import Normal
from .transformed_distribution import TransformedDistribution
from .transforms import StickBreakingTransform


class LogisticNormal(TransformedDistribution):
    """Probabilities from ``Normal(loc, scale)`` by stick breaking, which adds one element."""

    arg_constraints: ClassVar = Normal.arg_constraints
    support = constraints.simplex
    has_rsample = True
    base_dist: Any

    def __init__(self, loc: Number, scale: Number, validate_args: bool | None = None) -> None:
        base = Normal(loc, scale, validate_args)
        vectors = base if base.batch_shape else base.expand([1])
        super().__init__(vectors, StickBreakingTransform(), validate_args)

    @property
    def loc(self) -> Tensor:
        """The mean before the transform."""
        return self._normal().loc

    @property
    def scale(self) -> Tensor:
        """The standard deviation before the transform."""
        return self._normal().scale

    def _normal(self) -> Normal:
        normal: Normal = self.base_dist.base_dist
        return normal
