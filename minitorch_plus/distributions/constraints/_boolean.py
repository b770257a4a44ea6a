"""Zero and one."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints._Boolean")
class Boolean(Constraint):
    """Zero and one."""

    is_discrete = True

    def check(self, value: Tensor) -> Tensor:
        return (value == 0) | (value == 1)
