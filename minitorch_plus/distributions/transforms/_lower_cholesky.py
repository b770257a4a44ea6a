"""Any square matrix as a Cholesky factor."""

from __future__ import annotations

from ..._tensor import Tensor
from .. import constraints
from ._transform import Transform


class LowerCholeskyTransform(Transform):
    """Keeps what is below the diagonal, and exponentiates the diagonal."""

    domain = constraints.independent(constraints.real, 2)
    codomain = constraints.lower_cholesky

    def _call(self, x: Tensor) -> Tensor:
        return x.tril(-1) + x.diagonal(0, -2, -1).exp().diag_embed()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.tril(-1) + y.diagonal(0, -2, -1).log().diag_embed()
