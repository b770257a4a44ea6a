"""What kind of number each element is, and whether two tensors agree."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ..arguments import require_tensor, tensor_function
from .comparison import Comparison
from .pointwise import REAL, pointwise
from .signatures import unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class IsNan(Comparison):
    """Where an element, or either part of a complex one, is NaN."""

    compute = np.isnan


class IsInf(Comparison):
    """Where an element, or either part of a complex one, is infinite."""

    compute = np.isinf


class IsFinite(Comparison):
    """Where an element is neither infinite nor NaN."""

    compute = np.isfinite


class IsPosInf(Comparison):
    """Where an element is positive infinity."""

    accepts = REAL

    def compute(self, x: Array) -> Array:
        return x == math.inf


class IsNegInf(Comparison):
    """Where an element is negative infinity."""

    accepts = REAL

    def compute(self, x: Array) -> Array:
        return x == -math.inf


class IsReal(Comparison):
    """Where the imaginary part is zero."""

    def compute(self, x: Array) -> Array:
        return x.imag == 0


class SignBit(Comparison):
    """Where the sign bit is set, as it is in ``-0.0``."""

    compute = np.signbit
    accepts = REAL


class IsClose(Comparison):
    def __init__(self, rtol: float, atol: float, equal_nan: bool) -> None:
        self.rtol, self.atol, self.equal_nan = rtol, atol, equal_nan

    def compute(self, a: Array, b: Array) -> Array:
        close = a == b
        if self.equal_nan:
            close = close | (np.isnan(a) & np.isnan(b))
        if not (self.rtol or self.atol):
            return close
        if a.dtype.kind not in "fc":
            a, b = a.astype(np.float32), b.astype(np.float32)
        error = np.abs(a - b)
        return close | (np.isfinite(error) & (error <= self.atol + np.abs(self.rtol * b)))


@tensor_function
def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """Where ``abs(input - other) <= atol + rtol * abs(other)``, or the two are equal."""
    require_tensor(other, "isclose", "other")
    if input._dtype is not other._dtype:
        raise RuntimeError(f"isclose: {input.dtype} did not match {other.dtype}")
    for name, value in (("rtol", rtol), ("atol", atol)):
        if value < 0:
            raise RuntimeError(f"{name} must be greater than or equal to zero, but got {value}")
    return pointwise(IsClose(float(rtol), float(atol), equal_nan), input, other)


@tensor_function
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether ``isclose`` holds everywhere."""
    return bool(isclose(input, other, rtol, atol, equal_nan)._values.all())


@tensor_function
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether the shapes and all the elements are equal. NaN equals nothing."""
    require_tensor(other, "equal", "other")
    return input.shape == other.shape and bool(input.eq(other)._values.all())


isnan = unary("isnan", IsNan)[0]
isinf = unary("isinf", IsInf)[0]
isfinite = unary("isfinite", IsFinite)[0]
isposinf = unary("isposinf", IsPosInf)[0]
isneginf = unary("isneginf", IsNegInf)[0]
isreal = unary("isreal", IsReal)[0]
signbit = unary("signbit", SignBit)[0]
