"""A constraint on several values at once."""

from __future__ import annotations

from ..._tensor import Tensor
from .._shapes import sum_last
from ._constraint import Constraint


class AllOf(Constraint):
    """Holds where ``base_constraint`` does throughout some more of the last dimensions."""

    def __init__(self, base_constraint: Constraint, reinterpreted_batch_ndims: int) -> None:
        self.base_constraint = base_constraint
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self.is_discrete = base_constraint.is_discrete
        self.event_dim = base_constraint.event_dim + reinterpreted_batch_ndims

    def check(self, value: Tensor) -> Tensor:
        if value.ndim < self.event_dim:
            raise ValueError(f"Expected value.dim() >= {self.event_dim} but got {value.ndim}")
        return sum_last(~self.base_constraint.check(value), self.reinterpreted_batch_ndims) == 0

    def __repr__(self) -> str:
        return f"IndependentConstraint({self.base_constraint}, {self.reinterpreted_batch_ndims})"
