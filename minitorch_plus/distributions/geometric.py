"""The geometric distribution."""

from __future__ import annotations

from typing import ClassVar

from .._basics import finfo
from .._core.size import Size
from .._ops.exports import where, zeros_like
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._by_chance import ByChance
from ._shapes import Number, Shape
from .bernoulli import Bernoulli


class Geometric(ByChance):
    """The failures before the first success, which has chance ``probs`` or log odds ``logits``."""

    arg_constraints: ClassVar = {"probs": constraints.unit_interval, "logits": constraints.real}
    support = constraints.nonnegative_integer
    _batched = ("probs", "logits")  # PyTorch's pickles have no more

    def __init__(
        self,
        probs: Number | None = None,
        logits: Number | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self._keep(probs, logits)
        super().__init__(self._param.shape, validate_args=validate_args)
        if self._validate_args and probs is not None:
            self._require(constraints.positive, self.probs, "parameter probs", "be")

    @property
    def param_shape(self) -> Size:
        """The shape of ``probs``."""
        return self.batch_shape

    @property
    def mean(self) -> Tensor:
        return 1 / self.probs - 1

    @property
    def mode(self) -> Tensor:
        return zeros_like(self.probs)

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        u = self._blank(sample_shape, self.probs).uniform_(finfo(self.probs.dtype).tiny, 1)
        return (u.log() / (-self.probs).log1p()).floor()

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        failing = where((self.probs == 1) & (value == 0), 0, -self.probs)
        return value * failing.log1p() + self.probs.log()

    def entropy(self) -> Tensor:
        return Bernoulli(logits=self.logits, validate_args=False).entropy() / self.probs
