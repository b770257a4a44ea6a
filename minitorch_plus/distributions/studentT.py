"""Student's t distribution."""

from __future__ import annotations

import math
from typing import ClassVar

from .._ops.exports import where
from .._tensor import Tensor
from . import constraints
from ._shapes import Number, Shape
from .chi2 import Chi2
from .distribution import Distribution
from .utils import broadcast_all, lazy_property


class StudentT(Distribution):
    """A bell at ``loc`` of width ``scale``, whose tails are heavier for a smaller ``df``."""

    arg_constraints: ClassVar = {
        "df": constraints.positive,
        "loc": constraints.real,
        "scale": constraints.positive,
    }
    support = constraints.real
    has_rsample = True
    _batched = ("df", "loc", "scale")
    _pickled = ("_chi2",)

    def __init__(
        self, df: Number, loc: Number = 0.0, scale: Number = 1.0, validate_args: bool | None = None
    ) -> None:
        self.df, self.loc, self.scale = broadcast_all(df, loc, scale)
        super().__init__(self.df.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return where(self.df > 1, self.loc, math.nan)

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        finite = self.scale**2 * self.df / where(self.df > 2, self.df - 2, 1)
        return where(self.df > 1, where(self.df > 2, finite, math.inf), math.nan)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        z = self._blank(sample_shape, self.df).normal_()
        spread = self._chi2.rsample(sample_shape) / self.df
        return self.loc + self.scale * z * spread.rsqrt()

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        z = (value - self.loc) / self.scale
        return -(self.df + 1) / 2 * (z**2 / self.df).log1p() - self._log_area()

    def entropy(self) -> Tensor:
        half = self.df / 2
        return self._log_area() + (half + 0.5) * ((half + 0.5).digamma() - half.digamma())

    @lazy_property
    def _chi2(self) -> Chi2:
        return Chi2(self.df, False)

    def _log_area(self) -> Tensor:
        half = self.df / 2
        return (
            self.scale.log() + (math.pi * self.df).log() / 2 + half.lgamma() - (half + 0.5).lgamma()
        )
