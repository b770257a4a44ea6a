"""What ``lstsq`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class LeastSquaresResult(NamedTuple):
    """A least-squares solution, and what is known about its quality."""

    solution: Tensor
    residuals: Tensor
    rank: Tensor
    singular_values: Tensor
