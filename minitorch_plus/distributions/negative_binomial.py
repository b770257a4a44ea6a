"""The negative binomial distribution."""

from __future__ import annotations

from typing import ClassVar

from .._ops.exports import poisson
from .._tensor import Tensor
from ..autograd import no_grad
from ..nn import functional as F
from . import constraints
from ._by_chance import ByChance
from ._shapes import Number, Shape
from .gamma import Gamma


class NegativeBinomial(ByChance):
    """Successes, of chance ``probs`` or log odds ``logits``, before ``total_count`` failures."""

    arg_constraints: ClassVar = {
        "total_count": constraints.nonnegative,
        "probs": constraints.half_open_interval(0.0, 1.0),
        "logits": constraints.real,
    }
    support = constraints.nonnegative_integer
    _batched = (*ByChance._batched, "total_count")

    def __init__(
        self,
        total_count: Number,
        probs: Number | None = None,
        logits: Number | None = None,
        validate_args: bool | None = None,
    ) -> None:
        (count,) = self._keep(probs, logits, total_count)
        self.total_count = count.to(self._param.dtype)
        super().__init__(self.param_shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.logits.exp()

    @property
    def mode(self) -> Tensor:
        return ((self.total_count - 1) * self.logits.exp()).floor().clamp(min=0)

    @property
    def variance(self) -> Tensor:
        return self.mean / (-self.logits).sigmoid()

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return poisson(Gamma(self.total_count, (-self.logits).exp(), False).sample(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        n = self.total_count
        ways = (n + value).lgamma() - (value + 1).lgamma() - n.lgamma()
        ways = ways.masked_fill(n + value == 0, 0)
        return ways + value * F.logsigmoid(self.logits) + n * F.logsigmoid(-self.logits)
