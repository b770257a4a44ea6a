"""Numbers above a bound."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


@known_as("distributions.constraints._GreaterThan")
class GreaterThan(Constraint):
    """Numbers above a bound."""

    def __init__(self, lower_bound: Number) -> None:
        self.lower_bound = lower_bound

    def check(self, value: Tensor) -> Tensor:
        return value > self.lower_bound
