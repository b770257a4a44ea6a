"""What ``cholesky_ex`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class CholeskyResult(NamedTuple):
    """The factor, and the order of the first minor that is not positive, or 0."""

    L: Tensor
    info: Tensor
