"""Vectors of zeros with a single one."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints._OneHot")
class OneHot(Constraint):
    """Vectors of zeros with a single one."""

    is_discrete = True
    event_dim = 1

    def check(self, value: Tensor) -> Tensor:
        return ((value == 0) | (value == 1)).all(-1) & (value.sum(-1) == 1)
