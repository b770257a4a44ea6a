"""One of ``cseq`` for each index along ``dim``."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.naming import known_as
from ..._ops.exports import stack
from ..._tensor import Tensor
from .._pieces import listed, unstack
from ._constraint import Constraint


@known_as("distributions.constraints._Stack")
class Stack(Constraint):
    """One of ``cseq`` for each index along ``dim``."""

    def __init__(self, cseq: Sequence[Constraint], dim: int = 0) -> None:
        self.cseq, self.dim = listed(cseq, Constraint), dim

    @property
    def is_discrete(self) -> bool:  # type: ignore[override]
        return any(part.is_discrete for part in self.cseq)

    @property
    def event_dim(self) -> int:  # type: ignore[override]
        inner = max(part.event_dim for part in self.cseq)
        return inner + (self.dim + inner < 0)

    def check(self, value: Tensor) -> Tensor:
        slices = zip(self.cseq, unstack(value, self.dim, len(self.cseq)), strict=True)
        return stack([part.check(piece) for part, piece in slices], self.dim)
