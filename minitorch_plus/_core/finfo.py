"""The limits of a floating-point dtype."""

from __future__ import annotations

import math

from .dtypes import DTypeLike, as_dtype, get_default_dtype

# The bits of the fraction, and the exponent of the smallest normal number.
_FORMATS = {
    "float64": (52, -1022),
    "float32": (23, -126),
    "float16": (10, -14),
    "bfloat16": (7, -126),
    "float8_e5m2": (2, -14),
    "float8_e4m3fn": (3, -6),
    "float8_e5m2fnuz": (2, -15),
    "float8_e4m3fnuz": (3, -7),
}
# These have no infinity, and use the top exponent for numbers.
_LARGEST = {"float8_e4m3fn": 448.0, "float8_e4m3fnuz": 240.0, "float8_e5m2fnuz": 57344.0}


class finfo:
    """The limits of a floating-point dtype (the default one), or of a complex dtype's parts.

    Attributes:
        bits: The width.
        eps: The gap between 1 and the next number.
        max: The largest finite number.
        min: The most negative finite number.
        tiny: The smallest positive normal number, also called ``smallest_normal``.
        resolution: Ten to the minus number of decimal digits that it can be trusted with.

    Example:
        >>> torch.finfo(torch.float16).max
        65504.0
    """

    def __init__(self, type: DTypeLike | None = None) -> None:
        kind = get_default_dtype() if type is None else as_dtype(type).to_real()
        if not kind.is_floating_point:
            raise TypeError(f"finfo() requires a floating point type, not {kind}; use iinfo()")
        fraction, lowest = _FORMATS[kind._name]
        self.dtype = kind._name
        self.bits = 8 * kind.itemsize
        self.eps = math.ldexp(1, -fraction)
        self.tiny = self.smallest_normal = math.ldexp(1, lowest)
        self.max = _LARGEST.get(kind._name, math.ldexp(2 - self.eps, 1 - lowest))
        self.min = -self.max
        self.resolution = 10.0 ** -int(fraction * math.log10(2))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, finfo) and self.dtype == other.dtype

    def __repr__(self) -> str:
        names = "resolution", "min", "max", "eps", "smallest_normal", "tiny"
        limits = ", ".join(f"{name}={getattr(self, name):g}" for name in names)
        return f"finfo({limits}, dtype={self.dtype})"
