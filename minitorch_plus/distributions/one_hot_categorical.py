"""The categorical distribution, as one-hot vectors."""

from __future__ import annotations

from .._ops.exports import eye
from .._tensor import Tensor
from ..autograd import no_grad
from ..nn import functional as F
from . import constraints
from ._over_categories import OverCategories
from ._shapes import Shape


class OneHotCategorical(OverCategories):
    """Like ``Categorical``, but a draw is a vector that is one at the index and zero elsewhere."""

    support = constraints.one_hot
    has_enumerate_support = True

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def mode(self) -> Tensor:
        return F.one_hot(self._categorical.mode, self.event_shape[0]).to(self.probs)

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return F.one_hot(self._categorical.sample(sample_shape), self.event_shape[0]).to(self.probs)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        return self._categorical.log_prob(value.argmax(-1))

    def entropy(self) -> Tensor:
        return self._categorical.entropy()

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(eye(self.event_shape[0]).to(self.probs), expand)
