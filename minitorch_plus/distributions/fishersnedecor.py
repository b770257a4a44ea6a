"""The F distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._basics import finfo
from .._ops.exports import where
from .._tensor import Tensor
from . import constraints
from ._shapes import Number, Shape
from .distribution import Distribution
from .gamma import Gamma
from .utils import broadcast_all, lazy_property


class FisherSnedecor(Distribution):
    """The ratio of two chi-squared values, each over its degrees of freedom ``df1`` or ``df2``."""

    arg_constraints: ClassVar = {"df1": constraints.positive, "df2": constraints.positive}
    support = constraints.positive
    has_rsample = True
    _batched = ("df1", "df2")
    _pickled = ("_gamma1", "_gamma2")

    def __init__(self, df1: Number, df2: Number, validate_args: bool | None = None) -> None:
        self.df1, self.df2 = broadcast_all(df1, df2)
        super().__init__(self.df1.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        n = where(self.df2 > 2, self.df2, math.nan)
        return n / (n - 2)

    @property
    def mode(self) -> Tensor:
        return where(self.df1 > 2, (1 - 2 / self.df1) / (1 + 2 / self.df2), math.nan)

    @property
    def variance(self) -> Tensor:
        m, n = self.df1, where(self.df2 > 4, self.df2, math.nan)
        return 2 * (n / (n - 2)) ** 2 * (m + n - 2) / (m * (n - 4))

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        ratio = self._gamma1.rsample(sample_shape) / self._gamma2.rsample(sample_shape)
        return ratio.clamp(min=finfo(ratio.dtype).tiny)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        a, b, ratio = self.df1 / 2, self.df2 / 2, self.df1 / self.df2
        log_area = a.lgamma() + b.lgamma() - (a + b).lgamma() - a * ratio.log()
        return (a - 1) * value.log() - (a + b) * (ratio * value).log1p() - log_area

    @lazy_property
    def _gamma1(self) -> Gamma:
        return Gamma(self.df1 / 2, self.df1, False)

    @lazy_property
    def _gamma2(self) -> Gamma:
        return Gamma(self.df2 / 2, self.df2, False)
