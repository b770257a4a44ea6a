"""Numbers below a bound."""

from __future__ import annotations

from ..._tensor import Tensor
from .._shapes import Number
from ._constraint import Constraint


class LessThan(Constraint):
    """Numbers below a bound."""

    def __init__(self, upper_bound: Number) -> None:
        self.upper_bound = upper_bound

    def check(self, value: Tensor) -> Tensor:
        return value < self.upper_bound
