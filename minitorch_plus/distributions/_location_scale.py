"""Distributions that are a shifted and stretched standard one."""

from __future__ import annotations

from typing import ClassVar

from .._tensor import Tensor
from . import constraints
from .distribution import Distribution


class LocationScale(Distribution):
    """A symmetric distribution with its peak at ``loc`` and a width of ``scale``."""

    arg_constraints: ClassVar = {"loc": constraints.real, "scale": constraints.positive}
    support = constraints.real
    has_rsample = True
    _batched = ("loc", "scale")
    loc: Tensor
    scale: Tensor

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc
