"""A set of valid values."""

from __future__ import annotations

from ..._tensor import Tensor

SLACK = 1e-6  # for rounding, in sets that are defined by an equation


class Constraint:
    """A set of valid values.

    Attributes:
        is_discrete: Whether the set is countable.
        event_dim: How many of the last dimensions make up one value.
    """

    is_discrete = False
    event_dim = 0

    def check(self, value: Tensor) -> Tensor:
        """Whether each value is in the set."""
        raise NotImplementedError(f"{type(self).__name__} must define check")

    def __repr__(self) -> str:
        name = type(self).__qualname__.rpartition(".")[2].removeprefix("_")
        settings = ", ".join(f"{key}={value}" for key, value in vars(self).items())
        return f"{name}({settings})"
