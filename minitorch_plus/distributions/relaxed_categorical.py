"""A smooth stand-in for one-hot draws."""

from __future__ import annotations

import math

from .._ops.exports import as_tensor
from .._tensor import Tensor
from . import constraints
from ._over_categories import OverCategories
from ._shapes import Number, Shape
from .utils import clamp_probs


class RelaxedOneHotCategorical(OverCategories):
    """Gumbel-softmax vectors, which come closer to one-hot draws as ``temperature`` falls."""

    support = constraints.simplex
    has_rsample = True
    _unbatched = ("temperature",)

    def __init__(
        self,
        temperature: Number,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(probs, logits, validate_args)
        self.temperature = as_tensor(temperature).to(self._categorical._param)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        u = clamp_probs(self._blank(sample_shape, self.logits).uniform_())
        return ((self.logits - (-u.log()).log()) / self.temperature).softmax(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        count, logs = self.event_shape[0], value.log()
        scores = (self.logits - logs * self.temperature).log_softmax(-1)
        return (scores - logs).sum(-1) + math.lgamma(count) + (count - 1) * self.temperature.log()
