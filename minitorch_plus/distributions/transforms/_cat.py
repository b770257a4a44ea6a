"""A transform for each stretch of a dimension."""

from __future__ import annotations

from collections.abc import Sequence

from ..._ops.exports import cat
from ..._tensor import Tensor
from .. import constraints
from .._pieces import lengths_of, split
from .._shapes import sum_last
from ._piecewise import Piecewise
from ._transform import Transform


class CatTransform(Piecewise):
    """One of ``tseq`` for each piece along ``dim``. The ``lengths`` are 1 unless given."""

    _settings = (*Piecewise._settings, "lengths")

    def __init__(
        self,
        tseq: Sequence[Transform],
        dim: int = 0,
        lengths: Sequence[int] | None = None,
        cache_size: int = 0,
    ) -> None:
        super().__init__(tseq, dim, cache_size)
        self.lengths = lengths_of(tseq, lengths)

    @property
    def length(self) -> int:
        """The size of the whole dimension."""
        return sum(self.lengths)

    @property
    def domain(self) -> constraints.Constraint:
        """Each part's, for its piece."""
        return constraints.cat([t.domain for t in self.transforms], self.dim, self.lengths)

    @property
    def codomain(self) -> constraints.Constraint:
        """Each part's, for its piece."""
        return constraints.cat([t.codomain for t in self.transforms], self.dim, self.lengths)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        pairs = zip(self.transforms, self._growths(x, y), strict=True)
        growths = [sum_last(growth, self.event_dim - t.event_dim) for t, growth in pairs]
        dim = self.dim % x.ndim - x.ndim + self.event_dim
        # Pieces of one event add up, and pieces of a batch stay apart.
        return cat(growths, dim) if dim < 0 else sum(growths[1:], growths[0])

    def _cut(self, value: Tensor) -> list[Tensor]:
        return split(value, self.dim, self.lengths)

    def _join(self, pieces: list[Tensor]) -> Tensor:
        return cat(pieces, self.dim)
