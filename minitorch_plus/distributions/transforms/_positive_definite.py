"""Any square matrix as a positive definite one."""

from __future__ import annotations

from ... import linalg
from ..._tensor import Tensor
from .. import constraints
from ._lower_cholesky import LowerCholeskyTransform
from ._transform import Transform


class PositiveDefiniteTransform(Transform):
    """The matrix whose Cholesky factor ``LowerCholeskyTransform`` gives."""

    domain = constraints.independent(constraints.real, 2)
    codomain = constraints.positive_definite

    def _call(self, x: Tensor) -> Tensor:
        factor = LowerCholeskyTransform()(x)
        return factor @ factor.mT

    def _inverse(self, y: Tensor) -> Tensor:
        return LowerCholeskyTransform().inv(linalg.cholesky(y))
