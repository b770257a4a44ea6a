"""Symmetric matrices."""

from __future__ import annotations

from ..._core.naming import known_as
from ..._tensor import Tensor
from ._constraint import SLACK
from ._square import Square


@known_as("distributions.constraints._Symmetric")
class Symmetric(Square):
    """Symmetric matrices."""

    def check(self, value: Tensor) -> Tensor:
        if value.shape[-1] != value.shape[-2]:
            return super().check(value)
        return value.isclose(value.mT, atol=SLACK).flatten(-2).all(-1)
