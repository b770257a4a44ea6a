"""A constraint that has no settings."""

from __future__ import annotations

from collections.abc import Callable

from ..._tensor import Tensor
from ._constraint import Constraint


class Named(Constraint):
    """One of the fixed sets, which is known by its name."""

    def __init__(
        self,
        name: str,
        test: Callable[[Tensor], Tensor],
        event_dim: int = 0,
        is_discrete: bool = False,
    ) -> None:
        self._name, self._test = name, test
        self.event_dim, self.is_discrete = event_dim, is_discrete
        self.__module__ = __name__.rpartition(".")[0]  # where pickle looks the name up

    def check(self, value: Tensor) -> Tensor:
        return self._test(value)

    def __reduce__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"{self._name.title().replace('_', '')}()"
