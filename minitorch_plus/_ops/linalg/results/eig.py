"""What ``eig`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ...named_results import return_type

if TYPE_CHECKING:
    from ...._tensor import Tensor


@return_type("linalg_eig")
class Eigenpairs(NamedTuple):
    """The values, and their vectors as columns."""

    eigenvalues: Tensor
    eigenvectors: Tensor
