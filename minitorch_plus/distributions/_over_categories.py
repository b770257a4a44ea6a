"""Distributions of vectors that are built on a categorical one."""

from __future__ import annotations

from types import MappingProxyType

from .._core.size import Size
from .._tensor import Tensor
from . import constraints
from .categorical import Categorical
from .distribution import Distribution
from .utils import lazy_property


class OverCategories(Distribution):
    """Vectors with an element for each category."""

    arg_constraints = MappingProxyType(
        {"probs": constraints.simplex, "logits": constraints.real_vector}
    )

    def __init__(
        self,
        probs: Tensor | None = None,
        logits: Tensor | None = None,
        validate_args: bool | None = None,
    ) -> None:
        self._categorical = inner = Categorical(probs, logits, validate_args)
        super().__init__(inner.batch_shape, inner.param_shape[-1:], validate_args)

    @lazy_property
    def probs(self) -> Tensor:
        """The probability of each category."""
        return self._categorical.probs

    @lazy_property
    def logits(self) -> Tensor:
        """The log probability of each category."""
        return self._categorical.logits

    @property
    def param_shape(self) -> Size:
        """The shape of ``probs``."""
        return self._categorical.param_shape
