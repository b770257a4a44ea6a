"""A smooth stand-in for the Bernoulli distribution."""

from __future__ import annotations

from types import MappingProxyType

from .._ops.exports import as_tensor
from .._tensor import Tensor
from ..nn import functional as F
from . import constraints
from ._by_chance import ByChance
from ._shapes import Number, Shape
from .transforms._sigmoid import SigmoidTransform
from .utils import probs_to_logits


class RelaxedBernoulli(ByChance):
    """Values in (0, 1) that come closer to ``Bernoulli`` draws as ``temperature`` falls."""

    arg_constraints = MappingProxyType(
        {"probs": constraints.unit_interval, "logits": constraints.real}
    )
    support = constraints.unit_interval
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
        return SigmoidTransform()((noise + self.logits) / self.temperature)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        squash = SigmoidTransform()
        x = squash.inv(value)
        z = self.logits - x * self.temperature
        return (
            self.temperature.log() + z - 2 * F.softplus(z) - squash.log_abs_det_jacobian(x, value)
        )
