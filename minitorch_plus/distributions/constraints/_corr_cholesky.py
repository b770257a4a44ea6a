"""Cholesky factors of correlation matrices, whose rows have a length of one."""

from __future__ import annotations

from ..._basics import finfo
from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import Constraint
from ._lower_cholesky import LowerCholesky


@known_as("distributions.constraints._CorrCholesky")
class CorrCholesky(Constraint):
    """Cholesky factors of correlation matrices, whose rows have a length of one."""

    event_dim = 2

    def check(self, value: Tensor) -> Tensor:
        slack = 10 * finfo(value.dtype).eps * value.shape[-1]
        unit = ((value.detach().norm(dim=-1) - 1).abs() <= slack).all(-1)
        return LowerCholesky().check(value) & unit
