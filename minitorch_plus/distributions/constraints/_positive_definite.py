"""Symmetric matrices whose eigenvalues are positive."""

from __future__ import annotations

from ... import linalg
from ..._core.naming import known_as
from ..._tensor import Tensor
from ._symmetric import Symmetric


@known_as("distributions.constraints._PositiveDefinite")
class PositiveDefinite(Symmetric):
    """Symmetric matrices whose eigenvalues are positive."""

    def check(self, value: Tensor) -> Tensor:
        symmetric = super().check(value)
        return symmetric & (linalg.cholesky_ex(value).info == 0) if symmetric.any() else symmetric
