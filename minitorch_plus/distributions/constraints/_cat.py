"""One of ``cseq`` for each piece along ``dim``. The ``lengths`` are 1 unless given."""

from __future__ import annotations

from collections.abc import Sequence

from ..._core.naming import known_as
from ..._ops.exports import cat
from ..._tensor import Tensor
from .._pieces import lengths_of, listed, split
from ._constraint import Constraint


@known_as("distributions.constraints._Cat")
class Cat(Constraint):
    """One of ``cseq`` for each piece along ``dim``. The ``lengths`` are 1 unless given."""

    def __init__(
        self, cseq: Sequence[Constraint], dim: int = 0, lengths: Sequence[int] | None = None
    ) -> None:
        self.cseq, self.dim = listed(cseq, Constraint), dim
        self.lengths = lengths_of(self.cseq, lengths)

    @property
    def is_discrete(self) -> bool:  # type: ignore[override]
        return any(part.is_discrete for part in self.cseq)

    @property
    def event_dim(self) -> int:  # type: ignore[override]
        return max(part.event_dim for part in self.cseq)

    def check(self, value: Tensor) -> Tensor:
        pieces = zip(self.cseq, split(value, self.dim, self.lengths), strict=True)
        return cat([part.check(piece) for part, piece in pieces], self.dim)
