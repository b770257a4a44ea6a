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


def require_dims(shape: Shape, count: int) -> None:
    """Refuses a shape that is too short to hold an event."""
    if len(shape) < count:
        raise ValueError(f"Too few dimensions on input: shape {list(shape)} needs {count}")
