"""Vectors of counts whose sum is at most a bound."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


@known_as("distributions.constraints._Multinomial")
class Counts(Constraint):
    """Vectors of counts whose sum is at most a bound."""

    is_discrete = True
    event_dim = 1

    def __init__(self, upper_bound: Number) -> None:
        self.upper_bound = upper_bound

    def check(self, value: Tensor) -> Tensor:
        return (value >= 0).all(-1) & (value.sum(-1) <= self.upper_bound)
