"""Vectors of probabilities that add up to one."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import SLACK, Constraint


@known_as("distributions.constraints._Simplex")
class Simplex(Constraint):
    """Vectors of probabilities that add up to one."""

    event_dim = 1

    def check(self, value: Tensor) -> Tensor:
        return (value >= 0).all(-1) & ((value.sum(-1) - 1).abs() < SLACK)
