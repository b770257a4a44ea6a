"""Numbers between two bounds, both included."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


@known_as("distributions.constraints._Interval")
class Interval(Constraint):
    """Numbers between two bounds, both included."""

    def __init__(self, lower_bound: Number, upper_bound: Number) -> None:
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound

    def check(self, value: Tensor) -> Tensor:
        return (value >= self.lower_bound) & (value <= self.upper_bound)
