"""What ``eig`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class Eigenpairs(NamedTuple):
    """The values, and their vectors as columns."""

    eigenvalues: Tensor
    eigenvectors: Tensor
