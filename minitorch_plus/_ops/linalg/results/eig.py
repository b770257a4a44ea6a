"""What ``eig`` returns."""

from __future__ import annotations

from typing import NamedTuple

from ...._dispatch import Tensor
from ...named_results import return_type


@return_type("linalg_eig")
class Eigenpairs(NamedTuple):
    """The values, and their vectors as columns."""

    eigenvalues: Tensor
    eigenvectors: Tensor
