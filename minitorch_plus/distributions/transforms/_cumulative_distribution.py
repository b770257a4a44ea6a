"""A distribution function as a transform."""

from __future__ import annotations

from typing import Any

from ..._tensor import Tensor
from .. import constraints
from ..distribution import Distribution
from ._rising import Rising


class CumulativeDistributionTransform(Rising):
    """``y = distribution.cdf(x)``, which makes that distribution's draws uniform."""

    codomain = constraints.unit_interval
    _settings = ("distribution",)

    def __init__(self, distribution: Distribution, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.distribution = distribution

    @property
    def domain(self) -> Any:  # type: ignore[override]
        """The distribution's support."""
        return self.distribution.support

    def _call(self, x: Tensor) -> Tensor:
        return self.distribution.cdf(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return self.distribution.icdf(y)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return self.distribution.log_prob(x)
