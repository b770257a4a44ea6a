"""Mixtures."""

from __future__ import annotations

from typing import Any

from .._core.size import Size
from .._ops.exports import broadcast_shapes
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._shapes import Shape
from .categorical import Categorical
from .constraints._any_component import AnyComponent
from .distribution import Distribution


class MixtureSameFamily(Distribution):
    """A ``Categorical`` picks among the last batch dimension of ``component_distribution``."""

    _batched = ("_mixture_distribution", "_component_distribution")
    _unbatched = ("_num_component", "_event_ndims")

    def __init__(
        self,
        mixture_distribution: Categorical,
        component_distribution: Distribution,
        validate_args: bool | None = None,
    ) -> None:
        weights, parts = mixture_distribution, component_distribution
        if not isinstance(weights, Categorical) or not isinstance(parts, Distribution):
            raise ValueError(f"need a Categorical and a Distribution, not {weights} and {parts}")
        if weights.param_shape[-1:] != parts.batch_shape[-1:]:
            raise ValueError(
                f"weights of shape {list(weights.param_shape)} don't fit components of "
                f"batch shape {list(parts.batch_shape)}"
            )
        shape = broadcast_shapes(weights.param_shape, parts.batch_shape)
        self._mixture_distribution = (
            weights if weights.param_shape == shape else weights.expand(shape[:-1])
        )
        self._component_distribution = parts if parts.batch_shape == shape else parts.expand(shape)
        self._num_component, self._event_ndims = shape[-1], len(parts.event_shape)
        super().__init__(shape[:-1], parts.event_shape, validate_args)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if "_axis" in state:  # as version 0.1 saved it
            parts = state["mixture_distribution"], state["component_distribution"]
            MixtureSameFamily.__init__(self, *parts)

    def __repr__(self) -> str:
        parts = f"{self.mixture_distribution},\n  {self.component_distribution}"
        return f"{type(self).__name__}(\n  {parts})"

    @property
    def mixture_distribution(self) -> Categorical:
        """What picks the component."""
        return self._mixture_distribution

    @property
    def component_distribution(self) -> Distribution:
        """The components."""
        return self._component_distribution

    @constraints.dependent_property
    def support(self) -> constraints.Constraint:
        """The support of the components."""
        return AnyComponent(self.component_distribution.support)

    @property
    def mean(self) -> Tensor:
        return self._average(self.component_distribution.mean)

    @property
    def variance(self) -> Tensor:
        parts = self.component_distribution
        return self._average(parts.variance + (parts.mean - self.mean.unsqueeze(self._axis)) ** 2)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        choice = self.mixture_distribution.sample(Size(sample_shape))
        draws = self.component_distribution.sample(Size(sample_shape))
        index = choice[(..., *[None] * -self._axis)].expand(*choice.shape, 1, *self.event_shape)
        return draws.gather(self._axis, index).squeeze(self._axis)

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        each = self.component_distribution.log_prob(value.unsqueeze(self._axis))
        return (each + self.mixture_distribution.logits.log_softmax(-1)).logsumexp(-1)

    def cdf(self, value: Tensor) -> Tensor:
        return self._average(self.component_distribution.cdf(value.unsqueeze(self._axis)))

    @property
    def _axis(self) -> int:
        return -1 - self._event_ndims

    def _average(self, values: Tensor) -> Tensor:
        weights = self.mixture_distribution.probs[(..., *[None] * len(self.event_shape))]
        return (weights * values).sum(self._axis)
