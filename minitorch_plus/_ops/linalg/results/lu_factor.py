"""What ``lu_factor`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class PackedLU(NamedTuple):
    """Both triangles in one matrix, and the row exchanges."""

    LU: Tensor
    pivots: Tensor
