"""What ``ldl_factor`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class PackedLDL(NamedTuple):
    """The triangle and the block diagonal in one matrix, and the exchanges."""

    LD: Tensor
    pivots: Tensor
