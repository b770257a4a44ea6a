"""A constraint that isn't known in advance."""

from __future__ import annotations

from typing import Any

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint


@known_as("distributions.constraints._Dependent")
class Dependent(Constraint):
    """Stands for a set that depends on other parameters, and so can't be checked."""

    def __init__(
        self, *, is_discrete: Any = NotImplemented, event_dim: Any = NotImplemented
    ) -> None:
        self._is_discrete, self._event_dim = is_discrete, event_dim

    @property
    def is_discrete(self) -> Any:  # type: ignore[override]
        return _if_known(self._is_discrete, "is_discrete")

    @property
    def event_dim(self) -> Any:  # type: ignore[override]
        return _if_known(self._event_dim, "event_dim")

    def __call__(self, **settings: Any) -> Dependent:
        return Dependent(
            **{"is_discrete": self._is_discrete, "event_dim": self._event_dim} | settings
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def check(self, value: Tensor) -> Tensor:
        raise ValueError("Cannot determine validity of dependent constraint")


def is_dependent(constraint: Constraint) -> bool:
    """Whether a constraint only stands for one that depends on an instance."""
    return isinstance(constraint, Dependent)


def _if_known(value: Any, name: str) -> Any:
    if value is NotImplemented:
        raise NotImplementedError(f"{name} is not known without an instance")
    return value
