"""One-hot draws with a gradient."""

from __future__ import annotations

from .._tensor import Tensor
from ._shapes import Shape
from .one_hot_categorical import OneHotCategorical


class OneHotCategoricalStraightThrough(OneHotCategorical):
    """One-hot draws that pass their gradient straight on to ``probs``."""

    has_rsample = True

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return self.sample(sample_shape) + (self.probs - self.probs.detach())
