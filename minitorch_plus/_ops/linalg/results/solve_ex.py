"""What ``solve_ex`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_solve_ex")
class SolveResult(NamedTuple):
    """The solution, and the first zero pivot, or 0."""

    result: Tensor
    info: Tensor
