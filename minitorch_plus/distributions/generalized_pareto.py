"""The generalized Pareto distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._ops.exports import where
from .._tensor import Tensor
from . import constraints
from ._shapes import Number, Shape
from .distribution import Distribution
from .utils import broadcast_all

_FLAT = 1e-8  # a concentration this small counts as zero


class GeneralizedPareto(Distribution):
    """The tail beyond a threshold ``loc``, of width ``scale``.

    It is exponential for a ``concentration`` of zero, heavier for a positive one, and bounded for
    a negative one.
    """

    arg_constraints: ClassVar = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "concentration": constraints.real,
    }
    has_rsample = True
    _batched = ("loc", "scale", "concentration")

    def __init__(
        self, loc: Number, scale: Number, concentration: Number, validate_args: bool | None = None
    ) -> None:
        self.loc, self.scale, self.concentration = broadcast_all(loc, scale, concentration)
        super().__init__(self.loc.shape, validate_args=validate_args)

    @constraints.dependent_property(is_discrete=False, event_dim=0)
    def support(self) -> constraints.Constraint:
        """From ``loc`` up, as far as a negative ``concentration`` allows."""
        end = where(self.concentration < 0, self.loc - self.scale / self.concentration, math.inf)
        return constraints.interval(self.loc, end)

    @property
    def mean(self) -> Tensor:
        exists = self.concentration < 1
        c = where(exists, self.concentration, 0)
        return where(exists, self.loc + self.scale / (1 - c), math.nan)

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        exists = self.concentration < 0.5
        c = where(exists, self.concentration, 0)
        return where(exists, (self.scale / (1 - c)) ** 2 / (1 - 2 * c), math.nan)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.icdf(self._blank(sample_shape, self.loc).uniform_())

    def log_prob(self, value: Tensor) -> Tensor:
        (flat, c), tail = self._curvature(), self.log_survival_function(value)
        # At -1 the density is even, right up to the end, where the tail is empty.
        return where(flat, tail, where(c == -1, 0, (1 + c) * tail)) - self.scale.log()

    def log_survival_function(self, value: Tensor) -> Tensor:
        """The logarithm of the probability of a draw above ``value``."""
        self._check(value)
        (flat, c), z = self._curvature(), (value - self.loc) / self.scale
        return -where(flat, z, (c * z).log1p() / c)

    def log_cdf(self, value: Tensor) -> Tensor:
        """The logarithm of ``cdf``."""
        return (-self.log_survival_function(value).exp()).log1p()

    def cdf(self, value: Tensor) -> Tensor:
        return -self.log_survival_function(value).expm1()

    def icdf(self, value: Tensor) -> Tensor:
        (flat, c), z = self._curvature(), -(-value).log1p()
        return self.loc + self.scale * where(flat, z, (c * z).expm1() / c)

    def entropy(self) -> Tensor:
        return self.scale.log() + self.concentration + 1

    def _curvature(self) -> tuple[Tensor, Tensor]:
        """Where the tail is exponential, and a concentration that is safe to divide by."""
        flat = self.concentration.abs() <= _FLAT
        return flat, where(flat, 1, self.concentration)
