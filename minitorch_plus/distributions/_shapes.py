"""Shapes of samples and events."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from .._tensor import Tensor

Shape: TypeAlias = Sequence[int]
Number: TypeAlias = Tensor | float


def sum_last(value: Tensor, count: int) -> Tensor:
    """The sum over the last ``count`` dimensions."""
    return value.sum(tuple(range(-count, 0))) if count else value
