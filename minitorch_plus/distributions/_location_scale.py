"""Distributions that are a shifted and stretched standard one."""

from __future__ import annotations

from types import MappingProxyType

from .._tensor import Tensor
from . import constraints
from ._shapes import Number
from .distribution import Distribution
from .utils import broadcast_all


class LocationScale(Distribution):
    """A symmetric distribution with its peak at ``loc`` and a width of ``scale``."""

    arg_constraints = MappingProxyType({"loc": constraints.real, "scale": constraints.positive})
    support = constraints.real
    has_rsample = True

    def __init__(self, loc: Number, scale: Number, validate_args: bool | None = None) -> None:
        self.loc, self.scale = broadcast_all(loc, scale)
        super().__init__(self.loc.shape, validate_args=validate_args)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc
