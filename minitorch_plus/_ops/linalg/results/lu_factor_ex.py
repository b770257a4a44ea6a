"""What ``lu_factor_ex`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class PackedLUResult(NamedTuple):
    """Both triangles in one matrix, the row exchanges, and the first zero pivot, or 0."""

    LU: Tensor
    pivots: Tensor
    info: Tensor
