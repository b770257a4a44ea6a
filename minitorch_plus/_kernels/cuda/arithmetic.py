"""Division and shifts with NumPy's answers, on either device. An operand may be a Python number.

CuPy floors a rounded quotient, takes the ``fmod`` of integers through float64, and leaves a shift
by the width of the dtype or more to C, which doesn't define it.
"""

from __future__ import annotations

import numpy as np

from ..._core import Array


def kind_of(a: Array, b: Array) -> str:
    """That of the dtype in which they meet."""
    return (a if hasattr(a, "dtype") else b).dtype.kind


def _on_gpu(a: Array, b: Array, kinds: str) -> bool:
    on_gpu = any(hasattr(type(x), "__cuda_array_interface__") for x in (a, b))
    return on_gpu and kind_of(a, b) in kinds


def _crosses_zero(rest: Array, a: Array, b: Array) -> Array:
    """Where rounding a quotient down is not rounding it toward zero."""
    return (rest != 0) & ((a < 0) ^ (b < 0))


def fmod(a: Array, b: Array) -> Array:
    """The remainder that has the sign of ``a``."""
    if not _on_gpu(a, b, "iu"):
        return np.fmod(a, b)
    rest = np.remainder(a, b)
    return np.where(_crosses_zero(rest, a, b), rest - b, rest)


def remainder(a: Array, b: Array) -> Array:
    """The remainder that has the sign of ``b``."""
    if _on_gpu(a, b, "iu"):
        return np.remainder(a, b)
    rest = np.fmod(a, b)
    return np.where(_crosses_zero(rest, a, b), rest + b, rest)


def floor_divide(a: Array, b: Array) -> Array:
    """The exact quotient, rounded down."""
    if kind_of(a, b) != "f":
        return np.floor_divide(a, b)
    rest, plain = np.fmod(a, b), a / b
    whole = np.copysign(np.rint((a - rest) / b) - _crosses_zero(rest, a, b), plain)
    if not hasattr(b, "dtype"):
        return whole if b else plain
    return np.where(b == 0, plain, whole)


def _too_far(a: Array, count: Array) -> Array:
    return (count < 0) | (count >= 8 * np.result_type(a, count).itemsize)


def left_shift(a: Array, count: Array) -> Array:
    """Zero if the count is out of range."""
    shifted = np.left_shift(a, count)
    return shifted * (_too_far(a, count) ^ True) if _on_gpu(a, count, "iu") else shifted


def right_shift(a: Array, count: Array) -> Array:
    """Only the sign if the count is out of range."""
    shifted = np.right_shift(a, count)
    if not _on_gpu(a, count, "iu"):
        return shifted
    far = _too_far(a, count)
    return shifted * (far ^ True) - np.multiply(np.ones_like(shifted), far & (a < 0))
