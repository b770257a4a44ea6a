"""The type of a tensor's elements."""

from __future__ import annotations

import importlib
from functools import cached_property
from typing import Any

import numpy as np

from .naming import known_as

# Categories, in the order in which they promote.
BOOLEAN, INTEGER, FLOATING, COMPLEX, QUANTIZED = range(5)


@known_as("dtype")
class dtype:
    """The type of a tensor's elements, such as ``float32``. Each exists once.

    Example:
        >>> torch.float64.itemsize, torch.float64.is_floating_point
        (8, True)
    """

    _real: dtype
    _complex: dtype | None = None

    def __init__(
        self, name: str, enum: int, category: int, itemsize: int, stored_as: str = ""
    ) -> None:
        self.itemsize = itemsize
        self.is_floating_point = category == FLOATING
        self.is_complex = category == COMPLEX
        self.is_signed = category != BOOLEAN and "uint" not in name
        self._name = name
        self._enum = enum
        self._category = category
        self._stored_as = stored_as or name
        self._real = self
        self._differentiable = category in (FLOATING, COMPLEX)
        # Too few bits to compute in: ops work in 32 bits and round once.
        self._narrow = self._differentiable and itemsize < (8 if self.is_complex else 4)
        self._unusual = self._narrow or category == QUANTIZED  # no kernel takes it as it is

    @cached_property
    def _numpy(self) -> np.dtype[Any]:
        if self._narrow and self._name != "float16":
            try:
                importlib.import_module("ml_dtypes")  # teaches NumPy the name; slow, so done late
            except ImportError as error:
                advice = f"{self} needs ml_dtypes: pip install ml_dtypes, or use {self._wide}"
                raise ImportError(advice, name="ml_dtypes") from error
        return np.dtype(self._stored_as)

    @cached_property
    def _wide(self) -> dtype:
        """The dtype in which kernels compute for this one."""
        from .dtypes import complex64, float32

        return self if not self._narrow else complex64 if self.is_complex else float32

    def to_real(self) -> dtype:
        """The dtype of one component of a complex dtype; any other dtype is unchanged."""
        return self._real

    def to_complex(self) -> dtype:
        """The complex dtype whose components can hold this floating-point one."""
        if self._complex is None:
            raise RuntimeError(f"{self} has no complex counterpart")
        return self._complex

    def __repr__(self) -> str:
        return f"torch.{self._name}"

    def __reduce__(self) -> str:
        return self._name
