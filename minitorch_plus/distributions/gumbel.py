"""The Gumbel distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._basics import finfo
from .._ops.exports import full_like
from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .transformed_distribution import TransformedDistribution
from .transforms._affine import AffineTransform
from .transforms._exp import ExpTransform
from .uniform import Uniform
from .utils import broadcast_all

EULER = 0.5772156649015329


class Gumbel(TransformedDistribution):
    """The limit of the greatest of many draws, with its peak at ``loc`` and width ``scale``."""

    arg_constraints: ClassVar = {"loc": constraints.real, "scale": constraints.positive}
    support = constraints.real
    _batched = ("base_dist", "loc", "scale")

    def __init__(self, loc: Number, scale: Number, validate_args: bool | None = None) -> None:
        self.loc, self.scale = broadcast_all(loc, scale)
        limits, log = finfo(self.loc.dtype), ExpTransform().inv
        base = Uniform(full_like(self.loc, limits.tiny), 1 - limits.eps, validate_args)
        steps = [log, AffineTransform(0, -1), log, AffineTransform(self.loc, -self.scale)]
        super().__init__(base, steps, validate_args)

    @property
    def mean(self) -> Tensor:
        return self.loc + self.scale * EULER

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return (math.pi * self.scale) ** 2 / 6

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        z = (self.loc - value) / self.scale
        return z - z.exp() - self.scale.log()

    def cdf(self, value: Tensor) -> Tensor:
        self._check(value)
        return (-((self.loc - value) / self.scale).exp()).exp()

    def entropy(self) -> Tensor:
        return self.scale.log() + 1 + EULER
