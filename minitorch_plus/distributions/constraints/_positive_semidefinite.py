"""Symmetric matrices with no negative eigenvalue."""

from __future__ import annotations

from ... import linalg
from ..._core.naming import known_as
from ..._tensor import Tensor
from ._symmetric import Symmetric


@known_as("distributions.constraints._PositiveSemidefinite")
class PositiveSemidefinite(Symmetric):
    """Symmetric matrices with no negative eigenvalue."""

    def check(self, value: Tensor) -> Tensor:
        symmetric = super().check(value)
        if not symmetric.any():
            return symmetric
        # The others may hold NaN, on which the solver would fail.
        eigenvalues = linalg.eigvalsh(value.masked_fill(~symmetric[..., None, None], 0))
        return symmetric & (eigenvalues >= 0).all(-1)
