"""What ``ldl_factor_ex`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_ldl_factor_ex")
class PackedLDLResult(NamedTuple):
    """The packed factors, the exchanges, and the first zero pivot, or 0."""

    LD: Tensor
    pivots: Tensor
    info: Tensor
