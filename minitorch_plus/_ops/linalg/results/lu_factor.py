"""What ``lu_factor`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_lu_factor")
class PackedLU(NamedTuple):
    """Both triangles in one matrix, and the row exchanges."""

    LU: Tensor
    pivots: Tensor
