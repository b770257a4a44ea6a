"""A transform for each index of a dimension."""

from __future__ import annotations

from ..._ops.exports import stack
from ..._tensor import Tensor
from .. import constraints
from .._pieces import unstack
from ._piecewise import Piecewise


class StackTransform(Piecewise):
    """One of ``tseq`` for each index along ``dim``."""

    @property
    def domain(self) -> constraints.Constraint:
        """Each part's, for its piece."""
        return constraints.stack([t.domain for t in self.transforms], self.dim)

    @property
    def codomain(self) -> constraints.Constraint:
        """Each part's, for its piece."""
        return constraints.stack([t.codomain for t in self.transforms], self.dim)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return self._join(self._growths(x, y))

    def _cut(self, value: Tensor) -> list[Tensor]:
        return unstack(value, self.dim, len(self.transforms))

    def _join(self, pieces: list[Tensor]) -> Tensor:
        return stack(pieces, self.dim)
