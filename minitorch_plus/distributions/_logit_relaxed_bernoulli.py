"""The log odds of a relaxed Bernoulli draw."""

from __future__ import annotations

from typing import ClassVar

from .._core.naming import known_as
from .._ops.exports import as_tensor
from .._tensor import Tensor
from ..nn import functional as F
from . import constraints
from ._by_chance import ByChance
from ._shapes import Number, Shape
from .utils import probs_to_logits


@known_as("distributions.relaxed_bernoulli.LogitRelaxedBernoulli")
class LogitRelaxedBernoulli(ByChance):
    """The log odds of ``RelaxedBernoulli``'s draws: logistic values, which can't saturate."""

    arg_constraints: ClassVar = {"probs": constraints.unit_interval, "logits": constraints.real}
    support = constraints.real
    has_rsample = True
    _unbatched = ("temperature",)

    def __init__(
        self,
        temperature: Number,
        probs: Number | None = None,
        logits: Number | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self._keep(probs, logits)
        self.temperature = as_tensor(temperature).to(self._param)
        super().__init__(self.param_shape, validate_args=validate_args)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        noise = probs_to_logits(self._blank(sample_shape, self._param).uniform_(), True)
        return (noise + self.logits) / self.temperature

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        z = self.logits - value * self.temperature
        return self.temperature.log() + z - 2 * F.softplus(z)
