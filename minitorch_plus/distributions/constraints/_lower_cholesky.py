"""Lower triangular matrices with a positive diagonal."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint
from ._lower_triangular import LowerTriangular


@known_as("distributions.constraints._LowerCholesky")
class LowerCholesky(Constraint):
    """Lower triangular matrices with a positive diagonal."""

    event_dim = 2

    def check(self, value: Tensor) -> Tensor:
        return LowerTriangular().check(value) & (value.diagonal(0, -2, -1) > 0).all(-1)
