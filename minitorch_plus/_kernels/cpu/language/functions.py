"""Elementary functions of float32 values, as polynomials. Each passes NaN on."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

import numpy as np

from .trace import F32, I32
from .value import Value, maximum, minimum, select

LN2 = math.log(2)
LN2_HIGH = round(LN2 * 4096) / 4096  # so few bits that its product with an exponent is exact
MANTISSA_BITS, EXPONENT_BIAS = 23, 127
ROUNDER = 1.5 * 2**MANTISSA_BITS  # adding it leaves the nearest integer in the low bits


def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """Horner's rule; the constant term comes first."""
    total = x * coefficients[-1] + coefficients[-2]
    for coefficient in reversed(coefficients[:-2]):
        total = total * x + coefficient
    return total


def sqrt(x: Value) -> Value:
    """The square root of a float, or of each lane."""
    return x.apply("sqrt")


def _split_exponential(x: Value) -> tuple[Value, Value]:
    """An integer n and a small p for which exp(x) = 2**n * (1 + p)."""
    shifted = x * (1 / LN2) + ROUNDER
    n = shifted - ROUNDER
    r = x - n * LN2_HIGH - n * (LN2 - LN2_HIGH)
    series = polynomial(r, [1 / math.factorial(k) for k in range(2, 8)])
    return shifted.bits_as(I32) - int(np.float32(ROUNDER).view(np.int32)), series * (r * r) + r


def _power_of_two(n: Value) -> Value:
    return ((n + EXPONENT_BIAS) << MANTISSA_BITS).bits_as(F32)


def exp(x: Value) -> Value:
    """The exponential of a float, or of each lane."""
    n, p = _split_exponential(minimum(maximum(x, -104.0), 89.0))
    half = ((n + 256) >> 1) - 128  # in two steps, since 2**n itself may be out of range
    return (p + 1.0) * _power_of_two(half) * _power_of_two(n - half)


def exp_of_negative(x: Value) -> Value:
    """A cheaper ``exp`` for x <= 0. Only its last step can round to a denormal."""
    n, p = _split_exponential(x)
    scale = _power_of_two(n + 32)
    return select(x < -104.0, 0.0, p * scale + scale) * 2.0**-32


def expm1_of_negative(x: Value) -> Value:
    """exp(x) - 1 for x <= 0, accurate near 0."""
    n, p = _split_exponential(maximum(x, -87.0))
    scale = _power_of_two(n)
    return p * scale + (scale - 1.0)


def _twice_atanh(s: Value) -> Value:
    """log((1 + s) / (1 - s)), for s up to a third."""
    return s * polynomial(s * s, [2 / (2 * k + 1) for k in range(7)])


def log1p_of_fraction(x: Value) -> Value:
    """log(1 + x) for x from 0 to 1."""
    return _twice_atanh(x / (x + 2.0))


def log(x: Value) -> Value:
    """The natural logarithm of a float, or of each lane."""
    denormal = x < 2.0**-126
    bits = select(denormal, x * 2.0**24, x).bits_as(I32)
    root_half = int(np.float32(math.sqrt(0.5)).view(np.int32))
    moved = bits + ((EXPONENT_BIAS << MANTISSA_BITS) - root_half)
    n = (moved >> MANTISSA_BITS) - select(denormal, EXPONENT_BIAS + 24, EXPONENT_BIAS).to(I32)
    m = ((moved & (2**MANTISSA_BITS - 1)) + root_half).bits_as(F32)  # within a factor √2 of 1
    result = n.to(F32) * LN2 + _twice_atanh((m - 1.0) / (m + 1.0))
    special = select(x.equals(0.0), -math.inf, select(x > 0.0, x, math.nan))
    return select((x > 0.0) & (x < math.inf), result, special)


def sigmoid(x: Value) -> Value:
    """The logistic function of a float, or of each lane."""
    small = exp_of_negative(-abs(x))
    return select(x < 0.0, small, 1.0) / (small + 1.0)


def tanh(x: Value) -> Value:
    """The hyperbolic tangent of a float, or of each lane."""
    e = expm1_of_negative(abs(x) * -2.0)
    return (e / (e + 2.0)).apply("copysign", x)


@functools.cache
def _erfc_coefficients() -> list[float]:
    """A fit of exp(x²) erfc(x) / t in t = 1 / (1 + x/2), in which it is nearly straight."""
    t = 0.575 + 0.425 * np.cos(np.pi * (np.arange(64) + 0.5) / 64)
    values = [math.exp(x * x) * math.erfc(x) for x in 2 / t - 2] / t
    return list(map(float, np.polynomial.polynomial.polyfit(t - 0.5, values, 8)))


def erfc_and_gaussian(x: Value) -> tuple[Value, Value]:
    """erfc(|x|), and the exp(-x²) that goes into it."""
    t, gaussian = 1.0 / (abs(x) * 0.5 + 1.0), exp_of_negative(-(x * x))
    return gaussian * t * polynomial(t - 0.5, _erfc_coefficients()), gaussian


def erf(x: Value) -> Value:
    """The error function of a float, or of each lane."""
    terms = [2 / math.sqrt(math.pi) * (-1) ** k / math.factorial(k) / (2 * k + 1) for k in range(7)]
    far = (1.0 - erfc_and_gaussian(x)[0]).apply("copysign", x)
    return select(abs(x) < 0.6, x * polynomial(x * x, terms), far)
