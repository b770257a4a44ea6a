"""The support of a mixture."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints.MixtureSameFamilyConstraint")
class AnyComponent(Constraint):
    """Holds where the constraint of at least one of a mixture's components does."""

    def __init__(self, base_constraint: Constraint) -> None:
        self.base_constraint = base_constraint

    @property
    def is_discrete(self) -> bool:  # type: ignore[override]
        return self.base_constraint.is_discrete

    @property
    def event_dim(self) -> int:  # type: ignore[override]
        return self.base_constraint.event_dim

    def check(self, value: Tensor) -> Tensor:
        return self.base_constraint.check(value.unsqueeze(-1 - self.event_dim)).any(-1)

    def __repr__(self) -> str:
        return f"MixtureSameFamilyConstraint({self.base_constraint})"
