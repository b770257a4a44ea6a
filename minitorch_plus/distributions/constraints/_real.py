"""Any number but NaN."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints._Real")
class Real(Constraint):
    """Any number but NaN."""

    def check(self, value: Tensor) -> Tensor:
        return value == value
