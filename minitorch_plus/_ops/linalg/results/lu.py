"""What ``lu`` returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ...._tensor import Tensor


class LUFactors(NamedTuple):
    """A permutation, a lower triangle with a unit diagonal, and an upper triangle."""

    P: Tensor
    L: Tensor
    U: Tensor
