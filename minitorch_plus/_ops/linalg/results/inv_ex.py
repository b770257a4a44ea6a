"""What ``inv_ex`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class InverseResult(NamedTuple):
    """The inverse, and the first zero pivot, or 0."""

    inverse: Tensor
    info: Tensor
