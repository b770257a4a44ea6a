"""What ``ldl_factor`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_ldl_factor")
class PackedLDL(NamedTuple):
    """The triangle and the block diagonal in one matrix, and the exchanges."""

    LD: Tensor
    pivots: Tensor
