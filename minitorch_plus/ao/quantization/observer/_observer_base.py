"""The base of observers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any

from ...._core.dtype import dtype as DType
from ...._tensor import Tensor
from ....nn import Module
from ._recipe import Recipe


class ObserverBase(ABC, Module):
    """A module that passes tensors on unchanged, and works out how to quantise what it has seen.

    Args:
        dtype: What they would be quantised to.
        is_dynamic: Whether the range is to be found anew for each input.
    """

    def __init__(self, dtype: DType, is_dynamic: bool = False) -> None:
        super().__init__()
        self.dtype = dtype
        self.is_dynamic = is_dynamic

    @abstractmethod
    def calculate_qparams(self) -> tuple[Tensor, Tensor]:
        """The scales and the zero points."""

    @classmethod
    def with_args(cls, **kwargs: Any) -> Recipe:
        """A function that makes such observers with these arguments, for a ``QConfig``."""
        return Recipe(cls, **kwargs)
