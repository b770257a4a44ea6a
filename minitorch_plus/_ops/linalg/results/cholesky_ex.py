"""What ``cholesky_ex`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_cholesky_ex")
class CholeskyResult(NamedTuple):
    """The factor, and the order of the first minor that is not positive, or 0."""

    L: Tensor
    info: Tensor
