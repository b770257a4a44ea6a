"""The limits of an integer dtype."""

from __future__ import annotations

from .dtype import INTEGER, QUANTIZED
from .dtypes import DTypeLike, as_dtype


class iinfo:
    """The ``bits``, ``min`` and ``max`` of an integer or quantised dtype.

    Example:
        >>> torch.iinfo(torch.int8)
        iinfo(min=-128, max=127, dtype=int8)
    """

    def __init__(self, type: DTypeLike) -> None:
        kind = as_dtype(type)
        if kind._category not in (INTEGER, QUANTIZED):
            raise TypeError(f"iinfo() requires an integer type, not {kind}; use finfo()")
        self.dtype = kind._name
        self.bits = 8 * kind.itemsize
        self.min = -(1 << self.bits - 1) if kind.is_signed else 0
        self.max = self.min + (1 << self.bits) - 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, iinfo) and self.dtype == other.dtype

    def __repr__(self) -> str:
        return f"iinfo(min={self.min:g}, max={self.max:g}, dtype={self.dtype})"
