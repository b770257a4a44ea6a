"""What kind of number each element is, and whether two tensors agree."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, public
from ..arguments import as_number
from .comparison import Comparison
from .pointwise import REAL, pointwise


class IsNan(Comparison):
    compute = np.isnan


@public
def isnan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where an element, or either part of a complex one, is NaN.

    Example:
        >>> torch.tensor([1.0, torch.inf, torch.nan]).isnan()
        tensor([False, False,  True])
    """
    return pointwise(IsNan(), input, out=out)


class IsInf(Comparison):
    compute = np.isinf


@public
def isinf(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where an element, or either part of a complex one, is infinite.

    Example:
        >>> torch.tensor([1.0, -torch.inf, torch.nan]).isinf()
        tensor([False,  True, False])
    """
    return pointwise(IsInf(), input, out=out)


class IsFinite(Comparison):
    compute = np.isfinite


@public
def isfinite(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where an element is neither infinite nor NaN.

    Example:
        >>> torch.tensor([1.0, torch.inf, torch.nan]).isfinite()
        tensor([ True, False, False])
    """
    return pointwise(IsFinite(), input, out=out)


class IsPosInf(Comparison):
    accepts = REAL

    def compute(self, x: Array) -> Array:
        return x == math.inf


@public
def isposinf(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where an element is positive infinity."""
    return pointwise(IsPosInf(), input, out=out)


class IsNegInf(Comparison):
    accepts = REAL

    def compute(self, x: Array) -> Array:
        return x == -math.inf


@public
def isneginf(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where an element is negative infinity."""
    return pointwise(IsNegInf(), input, out=out)


class IsReal(Comparison):
    def compute(self, x: Array) -> Array:
        return x.imag == 0


@public
def isreal(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where the imaginary part is zero."""
    return pointwise(IsReal(), input, out=out)


class SignBit(Comparison):
    compute = np.signbit
    accepts = REAL


@public
def signbit(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where the sign bit is set, as it is in ``-0.0``."""
    return pointwise(SignBit(), input, out=out)


class IsClose(Comparison):
    rtol: float
    atol: float
    equal_nan: bool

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


@public
def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """Where ``abs(input - other) <= atol + rtol * abs(other)``, or the two are equal.

    Args:
        other: The values to compare with, of the same dtype. The two broadcast together.
        rtol: The tolerance, as a share of ``other``.
        atol: The tolerance near zero.
        equal_nan: Whether NaN is close to NaN.

    Example:
        >>> torch.isclose(torch.tensor([1.0, 2.0]), torch.tensor([1.000001, 2.1]))
        tensor([ True, False])
    """
    if input._dtype is not other._dtype:
        raise RuntimeError(f"isclose: {input.dtype} did not match {other.dtype}")
    for name, value in (("rtol", rtol), ("atol", atol)):
        if as_number(value, name).real < 0:
            raise RuntimeError(f"{name} must be greater than or equal to zero, but got {value}")
    return pointwise(IsClose(float(rtol), float(atol), equal_nan), input, other)


@public
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether ``abs(input - other) <= atol + rtol * abs(other)`` everywhere, as a Python bool.

    The other arguments are those of ``isclose``.

    Args:
        input: The values to check.

    Example:
        >>> torch.allclose(torch.tensor([1.0, 2.0]), torch.tensor([1.000001, 2.0]))
        True
    """
    return bool(isclose(input, other, rtol, atol, equal_nan).all())


@public
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether the shapes and all the elements are equal. NaN equals nothing.

    It gives one Python bool. For floats that were computed in different ways, use ``allclose``.

    Args:
        input, other: The tensors to compare. They do not broadcast.

    Example:
        >>> torch.equal(torch.tensor([1, 2]), torch.tensor([1, 2]))
        True
        >>> torch.equal(torch.ones(2), torch.ones(1, 2))
        False
    """
    return input.shape == other.shape and bool(input.eq(other).all())
