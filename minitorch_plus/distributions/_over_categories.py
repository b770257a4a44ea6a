"""Distributions of vectors that are built on a categorical one."""

from __future__ import annotations

from typing import ClassVar

from .._core.size import Size
from .._tensor import Tensor
from . import constraints
from .categorical import Categorical
from .distribution import Distribution
from .utils import lazy_property


class OverCategories(Distribution):
    """Vectors with an element for each category."""

    arg_constraints: ClassVar = {"probs": constraints.simplex, "logits": constraints.real_vector}
    _batched = ("_categorical",)
    _categorical: Categorical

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
