"""The normal distribution."""

from __future__ import annotations

import math

from .._ops.exports import normal
from .._tensor import Tensor
from ..autograd import no_grad
from ._location_scale import LocationScale
from ._shapes import Number, Shape
from .exp_family import ExponentialFamily
from .utils import broadcast_all

_LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


class Normal(LocationScale, ExponentialFamily):
    """The bell curve with mean ``loc`` and standard deviation ``scale``.

    Example:
        >>> Normal(0.0, 1.0).cdf(torch.tensor(1.0))
        tensor(0.8413)
    """

    _mean_carrier_measure = 0

    def __init__(self, loc: Number, scale: Number, validate_args: bool | None = None) -> None:
        self.loc, self.scale = broadcast_all(loc, scale)
        super().__init__(self.loc.shape, validate_args=validate_args)

    @property
    def stddev(self) -> Tensor:
        return self.scale

    @property
    def variance(self) -> Tensor:
        return self.scale**2

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        return normal(self.loc.expand(shape), self.scale.expand(shape))

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.loc + self._blank(sample_shape, self.loc).normal_() * self.scale

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return (
            -((value - self.loc) ** 2) / (2 * self.variance) - self.scale.log() - _LOG_ROOT_TWO_PI
        )

    def cdf(self, value: Tensor) -> Tensor:
        self._check(value)
        return (1 + ((value - self.loc) / self.scale / math.sqrt(2)).erf()) / 2

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc + self.scale * (2 * value - 1).erfinv() * math.sqrt(2)

    def entropy(self) -> Tensor:
        return 0.5 + _LOG_ROOT_TWO_PI + self.scale.log()

    @property
    def _natural_params(self) -> tuple[Tensor, ...]:
        return self.loc / self.variance, -0.5 / self.variance

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        x, y = natural_params
        return (-math.pi / y).log() / 2 - x**2 / (4 * y)
