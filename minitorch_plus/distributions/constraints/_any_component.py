"""The support of a mixture."""

from __future__ import annotations

from ..._tensor import Tensor
from ._constraint import Constraint


class AnyComponent(Constraint):
    """Holds where the constraint of at least one of a mixture's components does."""

    def __init__(self, base_constraint: Constraint) -> None:
        self.base_constraint = base_constraint
        self.is_discrete, self.event_dim = base_constraint.is_discrete, base_constraint.event_dim

    def check(self, value: Tensor) -> Tensor:
        return self.base_constraint.check(value.unsqueeze(-1 - self.event_dim)).any(-1)
