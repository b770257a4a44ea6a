"""One run of the model."""

from __future__ import annotations

from typing import Any, NamedTuple

from .._graph.value import Value
from .._sizes.guard import Guard


class Trace(NamedTuple):
    """What the model computes at all sizes for which the guards hold.

    Attributes:
        outputs: The tensors that it returned, by their default names.
        error: What it raised instead.
    """

    guards: list[Guard]
    outputs: dict[str, Value]
    error: Exception | None = None

    @property
    def identity(self) -> tuple[Any, ...]:
        """Equal for traces that do the same work."""
        return tuple([value.key for value in self.outputs.values()])
