"""A formula's steps, as operations of the kernel language."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence

from ..ir import steps_of
from ..ir.term import DTYPES
from .language import Pointer, Value, functions as fn, maximum, minimum, select, splat
from .language.half_pointer import CONVERSIONS
from .language.trace import BOOL, F32, F64, I8, I16, I32, I64

TYPES = dict(zip(DTYPES, (BOOL, I8, I16, I32, I64, F32, F64), strict=True))


def _passing_nan(choose: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    return lambda a, b: select(b.is_nan(), b, choose(a, b)) if a.is_float else choose(a, b)


def _builtin(name: str) -> Callable[..., Value]:
    return lambda x, *others: x.apply(name, *others)


RULES: dict[str, Callable[..., Value]] = {
    "absolute": lambda x: abs(x) if x.is_float else select(x < 0, -x, x),
    "add": operator.add,
    "divide": operator.truediv,
    "equal": Value.equals,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "isfinite": lambda x: abs(x) < math.inf,
    "isinf": lambda x: abs(x).equals(math.inf),
    "isnan": Value.is_nan,
    "less": operator.lt,
    "less_equal": operator.le,
    "maximum": _passing_nan(maximum),
    "minimum": _passing_nan(minimum),
    "multiply": operator.mul,
    "negative": operator.neg,
    "not_equal": Value.differs,
    "reciprocal": lambda x: 1.0 / x,
    "square": lambda x: x * x,
    "subtract": operator.sub,
    "where": select,
    **{name: _builtin(name) for name in "ceil copysign floor rint sqrt trunc".split()},
    **{name: getattr(fn, name) for name in "cos erf exp expm1 fmod log log1p sin tanh".split()},
    **dict.fromkeys(["bitwise_and", "logical_and"], operator.and_),
    **dict.fromkeys(["bitwise_or", "logical_or"], operator.or_),
    **dict.fromkeys(["bitwise_xor", "logical_xor"], operator.xor),
    **dict.fromkeys(["invert", "logical_not"], operator.invert),
}


def as_type(value: Value, dtype: str) -> Value:
    """A cast, as NumPy's: any number but zero is True."""
    return value.differs(0) if dtype == "bool" else value.to(TYPES[dtype])


def read_numbers(text: str, words: Pointer, changing: Sequence[Value]) -> dict[int, Value]:
    """The formula's numbers as vectors, by their lines. Call it before the loops."""
    numbers = {}
    for line, (name, dtype, at) in enumerate(steps_of(text)):
        if name in ("number", "changing"):
            source = words.of(F64 if "float" in dtype else I64) if name == "number" else changing
            numbers[line] = splat(as_type(source[at[0]], dtype))
    return numbers


def rounded(value: Value, dtype: str) -> Value:
    """A float as memory would hold it. No product is fused with a sum across this."""
    if dtype in CONVERSIONS:
        widen, narrow = CONVERSIONS[dtype]
        return widen(narrow(value))
    return value.apply("arithmetic.fence")


def render(name: str, dtype: str, arguments: Sequence[Value]) -> Value:
    """Records one step of arithmetic."""
    if name in ("cast", "round"):
        return (as_type if name == "cast" else rounded)(arguments[0], dtype)
    return RULES[name](*arguments)
