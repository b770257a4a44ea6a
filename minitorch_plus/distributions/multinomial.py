"""The multinomial distribution."""

from __future__ import annotations

import math

from .._ops.exports import ones_like, where
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._over_categories import OverCategories
from ._shapes import Shape
from .binomial import Binomial
from .categorical import Categorical
from .utils import lazy_property


class Multinomial(OverCategories):
    """How often each category comes up in ``total_count`` draws from a ``Categorical``."""

    _unbatched = ("total_count",)
    _pickled = ("_binomial",)

    def __init__(
        self,
        total_count: int = 1,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        if not isinstance(total_count, int):
            raise NotImplementedError(f"total_count must be one int, not {total_count!r}")
        self.total_count = total_count
        self._categorical = inner = Categorical(probs, logits, validate_args)
        super().__init__(inner.batch_shape, inner.param_shape[-1:], validate_args)

    @constraints.dependent_property(is_discrete=True, event_dim=1)
    def support(self) -> constraints.Constraint:
        """The vectors of counts that ``total_count`` draws allow."""
        return constraints.multinomial(self.total_count)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        draws = self._categorical.sample((self.total_count, *sample_shape)).movedim(0, -1)
        counts = draws.new_zeros(self._extended_shape(sample_shape))
        return counts.scatter_add_(-1, draws, ones_like(draws)).to(self.probs)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        logits = where((value == 0) & self.logits.isneginf(), 0, self.logits)
        return (
            (value.sum(-1) + 1).lgamma() - (value + 1).lgamma().sum(-1) + (logits * value).sum(-1)
        )

    def entropy(self) -> Tensor:
        n, each = self.total_count, self._binomial
        counts = each.enumerate_support(False)
        repeats = (each.log_prob(counts).exp() * (counts + 1).lgamma()).sum((0, -1))
        return n * self._categorical.entropy() - math.lgamma(n + 1) + repeats

    @lazy_property
    def _binomial(self) -> Binomial:
        return Binomial(self.total_count, self.probs, validate_args=False)
