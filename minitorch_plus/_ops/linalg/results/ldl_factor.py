"""What ``ldl_factor`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("linalg_ldl_factor")
class PackedLDL(NamedTuple):
    """The triangle and the block diagonal in one matrix, and the exchanges."""

    LD: Tensor
    pivots: Tensor
