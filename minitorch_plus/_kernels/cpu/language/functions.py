"""Elementary functions, as polynomials. Each passes NaN on."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from .control import when
from .trace import F32, F64, I32, I64, builder, element_of
from .value import Value, constant, maximum, minimum, select
from .variable import Variable
from .vectors import any_lane

LONGEST_CHAIN = 8  # terms
LN2 = math.log(2)
LN2_HIGH = round(LN2 * 4096) / 4096  # so few bits that its product with an exponent is exact
LN2_LOW = float(Decimal(2).ln() - Decimal(LN2_HIGH))


class Format(NamedTuple):
    """A type of float, and how long its series are."""

    real: Any
    integer: Any
    mantissa_bits: int
    bias: int
    exp_terms: int
    atanh_terms: int

    @property
    def underflow(self) -> float:
        """Below this, exp is zero."""
        return float(-math.ceil((self.bias + self.mantissa_bits) * LN2))

    def power_of_two(self, n: Value) -> Value:
        return ((n + self.bias) << self.mantissa_bits).bits_as(self.real)


def _format(x: Value) -> Format:
    double = element_of(x.type) == F64
    return Format(F64, I64, 52, 1023, 14, 17) if double else Format(F32, I32, 23, 127, 8, 7)


def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """Horner's rule; the constant term comes first. A long one is two chains, which wait less."""
    if len(coefficients) > LONGEST_CHAIN:
        even, odd = (polynomial(x * x, coefficients[first::2]) for first in (0, 1))
        return odd * x + even
    total = x * coefficients[-1] + coefficients[-2]
    for coefficient in reversed(coefficients[:-2]):
        total = total * x + coefficient
    return total


def sqrt(x: Value) -> Value:
    """The square root of a float, or of each lane."""
    return x.apply("sqrt")


def fmod(a: Value, b: Value) -> Value:
    """What division toward zero leaves, exactly. Of integers, division by zero leaves nothing."""
    if not a.is_float:
        return Value(builder().srem(a.ir, select(b.equals(0) | b.equals(-1), 1, b).ir))
    times = (abs(a) / abs(b)).apply("trunc")  # which may have been rounded up
    rest = (-times).apply("fma", abs(b), abs(a))
    found = Variable(select(rest < 0.0, rest + abs(b), rest).apply("copysign", a))
    inexact = ~((times < 2.0 ** _format(a).mantissa_bits) & (abs(b) < math.inf))
    with when(any_lane(inexact)):
        found.value = Value(builder().frem(a.to(F64).ir, b.to(F64).ir)).to(element_of(a.type))
    return found.value


def _split_exponential(x: Value) -> tuple[Value, Value]:
    """An integer n and a small p for which exp(x) = 2**n * (1 + p)."""
    kind = _format(x)
    rounder = constant(1.5 * 2**kind.mantissa_bits, kind.real)  # leaves an integer in the low bits
    shifted = x * (1 / LN2) + rounder
    n = shifted - rounder
    r = x - n * LN2_HIGH - n * LN2_LOW
    series = polynomial(r, [1 / math.factorial(k) for k in range(2, kind.exp_terms)])
    return shifted.bits_as(kind.integer) - rounder.bits_as(kind.integer), series * (r * r) + r


def exp(x: Value) -> Value:
    """The exponential of a float, or of each lane."""
    kind = _format(x)
    n, p = _split_exponential(minimum(maximum(x, kind.underflow), (kind.bias + 1.5) * LN2))
    half = ((n + 4096) >> 1) - 2048  # in two steps, since 2**n itself may be out of range
    return (p + 1.0) * kind.power_of_two(half) * kind.power_of_two(n - half)


def exp_of_negative(x: Value) -> Value:
    """A cheaper ``exp`` for x <= 0. Only its last step can round to a denormal."""
    kind, (n, p) = _format(x), _split_exponential(x)
    scale = kind.power_of_two(n + 64)
    return select(x < kind.underflow, 0.0, p * scale + scale) * 2.0**-64


def expm1(x: Value) -> Value:
    """exp(x) - 1, accurate near 0."""
    n, p = _split_exponential(minimum(maximum(x, -60.0), 60.0))
    scale = _format(x).power_of_two(n)
    return select(x > 60.0, exp(x), select(x.equals(0.0), x, p * scale + (scale - 1.0)))


def expm1_of_negative(x: Value) -> Value:
    """A cheaper ``expm1`` for x <= 0."""
    n, p = _split_exponential(maximum(x, -60.0))
    scale = _format(x).power_of_two(n)
    return p * scale + (scale - 1.0)


def _twice_atanh(s: Value, small: bool = False) -> Value:
    """log((1 + s) / (1 - s)), for s up to a third; or, if it is ``small``, about half that."""
    terms = (2 * _format(s).atanh_terms + 1) // 3 if small else _format(s).atanh_terms
    return s * polynomial(s * s, [2 / (2 * k + 1) for k in range(terms)])


def log1p_of_fraction(x: Value) -> Value:
    """log(1 + x) for x from 0 to 1."""
    return _twice_atanh(x / (x + 2.0))


def log(x: Value) -> Value:
    """The natural logarithm of a float, or of each lane."""
    kind = _format(x)
    shift, denormal = kind.mantissa_bits, x < 2.0 ** (1 - kind.bias)
    bits = select(denormal, x * 2.0**64, x).bits_as(kind.integer)
    root_half = constant(math.sqrt(0.5), kind.real).bits_as(kind.integer)
    moved = bits + (kind.bias << shift) - root_half
    n = (moved >> shift).to(I32) - select(denormal, kind.bias + 64, kind.bias).to(I32)
    m = ((moved & (2**shift - 1)) + root_half).bits_as(kind.real)  # within a factor √2 of 1
    result = n.to(kind.real) * LN2 + _twice_atanh((m - 1.0) / (m + 1.0), small=True)
    special = select(x.equals(0.0), -math.inf, select(x > 0.0, x, math.nan))
    return select((x > 0.0) & (x < math.inf), result, special)


def log1p(x: Value) -> Value:
    """log(1 + x), accurate near 0."""
    near = (x > -0.5) & (x < 1.0)
    return select(near, log1p_of_fraction(x), log(x + 1.0))


@functools.cache
def _fixed_turn() -> int:
    """2π, with 256 bits after the point, by Machin's formula."""

    def arctan_of_inverse(n: int) -> int:
        return sum((-1) ** k * ((1 << 256) // n ** (2 * k + 1) // (2 * k + 1)) for k in range(60))

    return 32 * arctan_of_inverse(5) - 8 * arctan_of_inverse(239)


def _pieces(fixed: int, count: int) -> list[float]:
    """Such a number, below 1, as a sum of floats whose products with a float32 are exact."""
    ends = range(28, 28 * count + 1, 28)
    return [math.ldexp((fixed >> 256 - end) % (1 << 28), -end) for end in ends]


def _fraction(x: Value) -> Value:
    return x - x.apply("rint")


def _turns(x: Value) -> Value:
    """An angle of any size in float32, as -1/2 to 1/2 of a turn in float64."""
    wide, (first, second, *rest) = x.to(F64), _pieces((1 << 512) // _fixed_turn(), 7)
    turns = Variable(_fraction(wide * first) + wide * (second + rest[0]))
    with when(any_lane(abs(x) >= 1e5)):
        turns.value = _fraction(wide * first)
        for piece in (second, *rest):
            turns.value = _fraction(turns.value + _fraction(wide * piece))
    return _fraction(turns.value)


def _sine_of_turns(turns: Value) -> Value:
    """For up to a quarter of a turn."""
    terms = [(-1) ** k * math.tau ** (2 * k + 1) / math.factorial(2 * k + 1) for k in range(7)]
    return (turns * polynomial(turns * turns, terms)).to(F32)


def _wide_sine(x: Value, cosine: bool) -> Value:
    """In float64. Whole quarter turns are taken off; the C library has the angles of millions."""
    rounder = constant(1.5 * 2**52, F64)
    shifted = x * (2 / math.pi) + rounder
    rest, quarters = x, shifted.bits_as(I64) + int(cosine)
    for piece in _pieces(_fixed_turn() // 8, 5):
        rest = rest - (shifted - rounder) * (2 * piece)
    square = rest * rest
    even, odd = (
        polynomial(square, [(-1) ** (k // 2) / math.factorial(k) for k in range(first, 18, 2)])
        for first in (2, 3)
    )
    size = select((quarters & 1).equals(0), rest * square * odd + rest, square * even + 1.0)
    found = Variable((size.bits_as(I64) ^ ((quarters & 2) << 62)).bits_as(F64))
    huge = abs(x) > 2.0**24
    with when(any_lane(huge)):
        found.value = select(huge, x.apply("cos" if cosine else "sin"), found.value)
    return found.value


def sin(x: Value) -> Value:
    """The sine of each lane."""
    if element_of(x.type) == F64:
        return select(x.equals(0.0), x, _wide_sine(x, False))
    turns = _turns(x)
    folded = minimum(abs(turns), 0.5 - abs(turns)).apply("copysign", turns)
    return select(x.equals(0.0), x, _sine_of_turns(folded))


def cos(x: Value) -> Value:
    """The cosine of each lane."""
    if element_of(x.type) == F64:
        return _wide_sine(x, True)
    return _sine_of_turns(0.25 - abs(_turns(x)))


def sigmoid(x: Value) -> Value:
    """The logistic function of a float, or of each lane."""
    small = exp_of_negative(-abs(x))
    return select(x < 0.0, small, 1.0) / (small + 1.0)


def tanh(x: Value) -> Value:
    """The hyperbolic tangent of a float, or of each lane."""
    e = expm1_of_negative(abs(x) * -2.0)
    return (e / (e + 2.0)).apply("copysign", x)


@functools.cache
def _erf_exponent(end: float, degree: int) -> list[float]:
    """A fit of -log(erfc(x)) / x, which is nearly straight, from 0 to ``end``."""
    angles = np.pi * (np.arange(256) + 0.5) / 256
    points = end * np.cos(angles / 2) ** 2
    logs = [math.log1p(-math.erf(x)) if x < 0.5 else math.log(math.erfc(x)) for x in points]
    series, rest = np.zeros(degree + 1), -np.array(logs) / points
    waves = np.cos(np.outer(np.arange(degree + 1), angles))
    for _ in range(2):  # the second pass takes out the first one's rounding
        part = waves @ rest / np.array([256] + [128] * degree)
        series, rest = series + part, rest - part @ waves
    fit = np.polynomial.Chebyshev(series, domain=[0, end]).convert(kind=np.polynomial.Polynomial)
    return [2 / math.sqrt(math.pi), *map(float, fit.coef[1:])]  # the fit is worst at its end, 0


def erf(x: Value) -> Value:
    """The error function of a float, or of each lane."""
    end, degree = (6.0, 32) if _format(x).real == F64 else (4.0, 12)  # from there on, it is 1
    size = minimum(abs(x), end)
    exponent = size * polynomial(size, _erf_exponent(end, degree))
    return expm1_of_negative(-exponent).apply("copysign", x)
