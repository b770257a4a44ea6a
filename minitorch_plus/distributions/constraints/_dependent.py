"""A constraint that isn't known in advance."""

from __future__ import annotations

from typing import Any

from ..._tensor import Tensor
from ._constraint import Constraint


class Dependent(Constraint):
    """Stands for a set that depends on other parameters, and so can't be checked."""

    def __init__(self, *, is_discrete: bool = False, event_dim: int = 0) -> None:
        self.is_discrete, self.event_dim = is_discrete, event_dim

    def __call__(self, **settings: Any) -> Dependent:
        return Dependent(**vars(self) | settings)

    def check(self, value: Tensor) -> Tensor:
        raise ValueError("Cannot determine validity of dependent constraint")


def is_dependent(constraint: Constraint) -> bool:
    """Whether a constraint only stands for one that depends on an instance."""
    return isinstance(constraint, Dependent)
