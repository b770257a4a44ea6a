"""A constraint on several values at once."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints._IndependentConstraint")
class AllOf(Constraint):
    """Holds where ``base_constraint`` does throughout some more of the last dimensions."""

    def __init__(self, base_constraint: Constraint, reinterpreted_batch_ndims: int) -> None:
        self.base_constraint = base_constraint
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims

    @property
    def is_discrete(self) -> bool:  # type: ignore[override]
        return self.base_constraint.is_discrete

    @property
    def event_dim(self) -> int:  # type: ignore[override]
        return self.base_constraint.event_dim + self.reinterpreted_batch_ndims

    def check(self, value: Tensor) -> Tensor:
        if value.ndim < self.event_dim:
            raise ValueError(f"Expected value.dim() >= {self.event_dim} but got {value.ndim}")
        holds, count = self.base_constraint.check(value), self.reinterpreted_batch_ndims
        return holds.flatten(holds.ndim - count).all(-1) if count else holds

    def __repr__(self) -> str:
        return f"IndependentConstraint({self.base_constraint}, {self.reinterpreted_batch_ndims})"


def widened(constraint: Constraint, extra: int) -> Constraint:
    """The constraint over ``extra`` more dimensions, if that is any."""
    return AllOf(constraint, extra) if extra > 0 else constraint
