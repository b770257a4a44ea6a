"""What ``inv_ex`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_inv_ex")
class InverseResult(NamedTuple):
    """The inverse, and the first zero pivot, or 0."""

    inverse: Tensor
    info: Tensor
