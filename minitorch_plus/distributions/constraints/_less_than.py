"""Numbers below a bound."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


@known_as("distributions.constraints._LessThan")
class LessThan(Constraint):
    """Numbers below a bound."""

    def __init__(self, upper_bound: Number) -> None:
        self.upper_bound = upper_bound

    def check(self, value: Tensor) -> Tensor:
        return value < self.upper_bound
