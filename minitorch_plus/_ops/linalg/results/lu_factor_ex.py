"""What ``lu_factor_ex`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_lu_factor_ex")
class PackedLUResult(NamedTuple):
    """Both triangles in one matrix, the row exchanges, and the first zero pivot, or 0."""

    LU: Tensor
    pivots: Tensor
    info: Tensor
