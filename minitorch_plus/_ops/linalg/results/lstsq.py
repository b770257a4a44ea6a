"""What ``lstsq`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_lstsq")
class LeastSquaresResult(NamedTuple):
    """A least-squares solution, and what is known about its quality."""

    solution: Tensor
    residuals: Tensor
    rank: Tensor
    singular_values: Tensor
