"""What ``lu_factor`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("linalg_lu_factor")
class PackedLU(NamedTuple):
    """Both triangles in one matrix, and the row exchanges."""

    LU: Tensor
    pivots: Tensor
