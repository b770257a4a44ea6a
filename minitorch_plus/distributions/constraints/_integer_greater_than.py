"""Whole numbers from a bound up."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


@known_as("distributions.constraints._IntegerGreaterThan")
class IntegerGreaterThan(Constraint):
    """Whole numbers from a bound up."""

    is_discrete = True

    def __init__(self, lower_bound: Number) -> None:
        self.lower_bound = lower_bound

    def check(self, value: Tensor) -> Tensor:
        return (value % 1 == 0) & (value >= self.lower_bound)
