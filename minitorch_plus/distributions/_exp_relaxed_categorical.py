"""The logarithm of a relaxed one-hot draw."""

from __future__ import annotations

import math

from .._core.naming import known_as
from .._ops.exports import as_tensor
from .._tensor import Tensor
from . import constraints
from ._over_categories import OverCategories
from ._shapes import Number, Shape
from .categorical import Categorical
from .utils import clamp_probs


@known_as("distributions.relaxed_categorical.ExpRelaxedCategorical")
class ExpRelaxedCategorical(OverCategories):
    """The logarithms of ``RelaxedOneHotCategorical``'s draws, which can't underflow."""

    support = constraints.real_vector
    has_rsample = True
    _unbatched = ("temperature",)

    def __init__(
        self,
        temperature: Number,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self._categorical = inner = Categorical(probs, logits, validate_args)
        super().__init__(inner.batch_shape, inner.param_shape[-1:], validate_args)
        self.temperature = as_tensor(temperature).to(self._categorical._param)

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        u = clamp_probs(self._blank(sample_shape, self.logits).uniform_())
        return ((self.logits - (-u.log()).log()) / self.temperature).log_softmax(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        count = self.event_shape[0]
        scores = (self.logits - value * self.temperature).log_softmax(-1)
        return scores.sum(-1) + math.lgamma(count) + (count - 1) * self.temperature.log()
