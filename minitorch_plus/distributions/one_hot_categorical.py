"""The categorical distribution, as one-hot vectors."""

from __future__ import annotations

from typing import Any

from .._ops.exports import eye
from .._tensor import Tensor
from ..autograd import no_grad
from ..nn import functional as F
from . import constraints
from ._over_categories import OverCategories
from ._shapes import Shape
from .categorical import Categorical


class OneHotCategorical(OverCategories):
    """Like ``Categorical``, but a draw is a vector that is one at the index and zero elsewhere."""

    support = constraints.one_hot
    has_enumerate_support = True

    def __init__(
        self,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self._categorical = inner = Categorical(probs, logits, validate_args)
        super().__init__(inner.batch_shape, inner.param_shape[-1:], validate_args)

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


def __getattr__(name: str) -> Any:
    """PyTorch keeps the subclass in this module too."""
    if name != "OneHotCategoricalStraightThrough":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    from .one_hot_categorical_straight_through import OneHotCategoricalStraightThrough

    return OneHotCategoricalStraightThrough
