"""The Pareto distribution."""

from __future__ import annotations

from typing import ClassVar

from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .exponential import Exponential
from .transformed_distribution import TransformedDistribution
from .transforms._affine import AffineTransform
from .transforms._exp import ExpTransform
from .utils import broadcast_all


class Pareto(TransformedDistribution):
    """Values from ``scale`` up, which exceed ``x`` with probability ``(scale / x) ** alpha``."""

    arg_constraints: ClassVar = {"alpha": constraints.positive, "scale": constraints.positive}
    _batched = ("base_dist", "scale", "alpha")

    def __init__(self, scale: Number, alpha: Number, validate_args: bool | None = None) -> None:
        self.scale, self.alpha = broadcast_all(scale, alpha)
        steps = [ExpTransform(), AffineTransform(0, self.scale)]
        super().__init__(Exponential(self.alpha, validate_args), steps, validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        return constraints.greater_than_eq(self.scale)

    @property
    def mean(self) -> Tensor:
        a = self.alpha.clamp(min=1)
        return a * self.scale / (a - 1)

    @property
    def mode(self) -> Tensor:
        return self.scale

    @property
    def variance(self) -> Tensor:
        a = self.alpha.clamp(min=2)
        return self.scale**2 * a / ((a - 1) ** 2 * (a - 2))

    def entropy(self) -> Tensor:
        return (self.scale / self.alpha).log() + 1 + 1 / self.alpha
