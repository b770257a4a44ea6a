"""What ``lu`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_lu")
class LUFactors(NamedTuple):
    """A permutation, a lower triangle with a unit diagonal, and an upper triangle."""

    P: Tensor
    L: Tensor
    U: Tensor
