"""What ``solve_ex`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class SolveResult(NamedTuple):
    """The solution, and the first zero pivot, or 0."""

    result: Tensor
    info: Tensor
