"""The continuous Bernoulli distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._ops.exports import where
from .._tensor import Tensor
from ..nn import functional as F
from . import constraints
from ._by_chance import ByChance
from ._shapes import Number, Shape
from .exp_family import ExponentialFamily
from .utils import clamp_probs, lazy_property


class ContinuousBernoulli(ByChance, ExponentialFamily):
    """A density on [0, 1] that is proportional to ``probs ** x * (1 - probs) ** (1 - x)``.

    Args:
        probs: Where in (0, 1) the weight lies.
        logits: The log odds of ``probs``, in its place.
        lims: Between these values of ``probs`` the formulas divide by nearly zero, and series
            are used.
        validate_args: Whether parameters and values are checked.
    """

    arg_constraints: ClassVar = {"probs": constraints.unit_interval, "logits": constraints.real}
    support = constraints.unit_interval
    has_rsample = True
    _mean_carrier_measure = 0
    _unbatched = ("_lims",)

    def __init__(
        self,
        probs: Number | None = None,
        logits: Number | None = None,
        lims: tuple[float, float] = (0.499, 0.501),
        validate_args: bool | None = None,
    ) -> None:
        self._keep(probs, logits)
        self._lims = lims
        super().__init__(self.param_shape, validate_args=validate_args)
        if probs is not None:
            self._param = vars(self)["probs"] = clamp_probs(self._param)

    @lazy_property
    def probs(self) -> Tensor:
        """The parameter, kept just inside (0, 1)."""
        return clamp_probs(self.logits.sigmoid())

    @property
    def mean(self) -> Tensor:
        (far, p, slope), x = self._away_from_half(), self.probs - 0.5
        return where(far, p / (2 * p - 1) - 1 / slope, 0.5 + x / 3 + 16 / 45 * x**3)

    @property
    def variance(self) -> Tensor:
        (far, p, slope), x = self._away_from_half(), self.probs - 0.5
        series = 1 / 12 - x**2 / 15 + 128 / 945 * x**4
        return where(far, p * (p - 1) / (2 * p - 1) ** 2 + slope**-2, series)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.icdf(self._blank(sample_shape, self.probs).uniform_())

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return self._log_density(value)

    def cdf(self, value: Tensor) -> Tensor:
        self._check(value)
        (far, _, slope), inside = self._away_from_half(), value.clamp(0, 1)
        return where(far, (slope * inside).expm1() / slope.expm1(), inside)

    def icdf(self, value: Tensor) -> Tensor:
        far, p, slope = self._away_from_half()
        return where(far, (value * (2 * p - 1) / (1 - p)).log1p() / slope, value)

    def entropy(self) -> Tensor:
        return -self._log_density(self.mean)

    def _away_from_half(self) -> tuple[Tensor, Tensor, Tensor]:
        """Where the formulas hold, and ``probs`` and its log odds made safe for them elsewhere."""
        far = (self.probs <= self._lims[0]) | (self.probs > self._lims[1])
        p = where(far, self.probs, self._lims[0])
        return far, p, p.log() - (-p).log1p()

    def _log_density(self, value: Tensor) -> Tensor:
        """It is linear, so its mean is its value at the mean."""
        (far, p, slope), x = self._away_from_half(), self.probs - 0.5
        series = math.log(2) + 4 / 3 * x**2 + 104 / 45 * x**4
        scale = where(far, (slope / (2 * p - 1)).log(), series)
        return value * self.logits + F.logsigmoid(-self.logits) + scale

    @property
    def _natural_params(self) -> tuple[Tensor, ...]:
        return (self.logits,)

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        (x,) = natural_params
        far = (x <= self._lims[0] - 0.5) | (x > self._lims[1] - 0.5)
        safe = where(far, x, 1)
        return where(far, (safe.expm1() / safe).log(), x / 2 + x**2 / 24 - x**4 / 2880)
