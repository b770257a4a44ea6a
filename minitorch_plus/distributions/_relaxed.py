"""Smooth stand-ins for discrete distributions."""

from __future__ import annotations

from .._core.size import Size
from .._tensor import Tensor
from ._exp_relaxed_categorical import ExpRelaxedCategorical
from ._logit_relaxed_bernoulli import LogitRelaxedBernoulli
from .transformed_distribution import TransformedDistribution


class Relaxed(TransformedDistribution):
    """Noisy scores, divided by a temperature and squashed."""

    has_rsample = True
    base_dist: LogitRelaxedBernoulli | ExpRelaxedCategorical

    @property
    def temperature(self) -> Tensor:
        """The lower this is, the closer draws come to discrete ones."""
        return self.base_dist.temperature

    @property
    def probs(self) -> Tensor:
        """The probabilities."""
        return self.base_dist.probs

    @property
    def logits(self) -> Tensor:
        """The log odds of an event, or the log probabilities of categories."""
        return self.base_dist.logits

    @property
    def param_shape(self) -> Size:
        """The shape of ``probs``."""
        return self.base_dist.param_shape
