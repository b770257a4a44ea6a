"""A distribution seen through transforms."""

from __future__ import annotations

from typing import Any

from .._core.size import Size
from .._tensor import Tensor
from ..autograd import no_grad
from . import constraints
from ._shapes import Number, Shape, sum_last
from .constraints._independent import widened
from .distribution import Distribution
from .independent import Independent
from .transforms._compose import ComposeTransform
from .transforms._transform import Transform


class TransformedDistribution(Distribution):
    """The draws of ``base_distribution`` after each of ``transforms``."""

    _batched: tuple[str, ...] = ("base_dist",)
    _unbatched = ("transforms",)

    def __init__(
        self,
        base_distribution: Distribution,
        transforms: Transform | list[Transform],
        validate_args: bool | None = None,
    ) -> None:
        self.transforms = [transforms] if isinstance(transforms, Transform) else transforms
        if not isinstance(self.transforms, list) or not all(
            isinstance(t, Transform) for t in self.transforms
        ):
            raise ValueError(f"transforms must be a Transform or a list of them, not {transforms}")
        base, chain = base_distribution, ComposeTransform(self.transforms)
        whole = base.batch_shape + base.event_shape
        needed, have = chain.domain.event_dim, len(base.event_shape)
        if len(whole) < needed:
            raise ValueError(f"the transforms need {needed} dimensions, not {whole}")
        shape = chain.forward_shape(whole)
        if (source := chain.inverse_shape(shape)) != whole:
            base = base.expand(source[: len(source) - have])
        self.base_dist = Independent(base, needed - have) if needed > have else base
        cut = len(self.base_dist.batch_shape)
        super().__init__(shape[:cut], shape[cut:], validate_args)

    @property
    def has_rsample(self) -> bool:  # type: ignore[override]
        """Whether the base has ``rsample``."""
        return self.base_dist.has_rsample

    @constraints.dependent_property(is_discrete=False)
    def support(self) -> Any:
        """The last transform's codomain."""
        if not self.transforms:
            return self.base_dist.support
        last = self.transforms[-1].codomain
        return widened(last, len(self.event_shape) - last.event_dim)

    @no_grad()
    def sample(self, sample_shape: Shape = ()) -> Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.sample(Size(sample_shape)))

    def rsample(self, sample_shape: Shape = ()) -> Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.rsample(Size(sample_shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        self._check(value)
        dims = len(self.event_shape)
        growth: Number = 0.0
        for step in reversed(self.transforms):
            image, value = value, step.inv(value)
            growth = growth + sum_last(
                step.log_abs_det_jacobian(value, image), dims - step.codomain.event_dim
            )
            dims += step.domain.event_dim - step.codomain.event_dim
        return self.base_dist.log_prob(value) - growth

    def cdf(self, value: Tensor) -> Tensor:
        return self._oriented(self.base_dist.cdf(ComposeTransform(self.transforms).inv(value)))

    def icdf(self, value: Tensor) -> Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.icdf(self._oriented(value)))

    def _oriented(self, probability: Tensor) -> Tensor:
        sign: Number = ComposeTransform(self.transforms).sign
        return sign * probability + (1 - sign) / 2
