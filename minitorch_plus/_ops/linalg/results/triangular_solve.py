"""What ``triangular_solve`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("triangular_solve")
class TriangularResult(NamedTuple):
    """The solution, and a copy of the triangular matrix."""

    solution: Tensor
    cloned_coefficient: Tensor
