"""Cuts values up for the constraints and transforms that treat each piece apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from .._tensor import Tensor

_Part = TypeVar("_Part")


def listed(parts: Sequence[_Part], kind: type) -> list[_Part]:
    """The parts, which must all be of one kind."""
    if not all(isinstance(part, kind) for part in parts):
        raise AssertionError(f"each part must be a {kind.__name__}, not so in {parts}")
    return list(parts)


def lengths_of(parts: Sequence[object], lengths: Sequence[int] | None) -> list[int]:
    """A length for each part, by default 1."""
    if lengths is not None and len(lengths) != len(parts):
        raise AssertionError(f"{len(parts)} parts can't have the lengths {list(lengths)}")
    return [1] * len(parts) if lengths is None else list(lengths)


def split(value: Tensor, dim: int, lengths: list[int]) -> list[Tensor]:
    """Pieces of these lengths, which must use up the dimension."""
    if not -value.ndim <= dim < value.ndim or value.shape[dim] != sum(lengths):
        raise AssertionError(
            f"dimension {dim} of shape {list(value.shape)} must have the size {sum(lengths)}"
        )
    return list(value.split(lengths, dim))


def unstack(value: Tensor, dim: int, count: int) -> list[Tensor]:
    """The slices along a dimension, of which there must be ``count``."""
    return [piece.squeeze(dim) for piece in split(value, dim, [1] * count)]
