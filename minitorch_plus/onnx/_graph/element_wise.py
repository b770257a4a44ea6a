"""NumPy's element-wise functions in ONNX's operators. Each takes values of one dtype."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core.dtypes import bool_

_OPERATORS = """
    subtract:Sub divide:Div negative:Neg reciprocal:Reciprocal absolute:Abs sign:Sign sqrt:Sqrt
    power:Pow exp:Exp log:Log floor:Floor ceil:Ceil rint:Round maximum:Max minimum:Min sin:Sin
    cos:Cos tan:Tan arcsin:Asin arccos:Acos arctan:Atan sinh:Sinh cosh:Cosh tanh:Tanh arcsinh:Asinh
    arccosh:Acosh arctanh:Atanh add:Add multiply:Mul equal:Equal less:Less greater:Greater
"""


def _operator(op_type: str) -> Callable[..., Any]:
    return lambda x, *others: x.op(op_type, *others)


def _logical(op_type: str) -> Callable[..., Any]:
    return lambda x, *others: x.to(bool_).op(op_type, *[y.to(bool_) for y in others])


def _bitwise(op_type: str) -> Callable[..., Any]:
    return lambda x, *others: x.op(op_type if x.kind is bool_ else f"Bitwise{op_type}", *others)


def _or_equal(op_type: str) -> Callable[..., Any]:
    def compare(a: Any, b: Any) -> Any:
        return a.op(f"{op_type}OrEqual", b) if a.graph.opset > 11 else a.op(op_type, b) | (a == b)

    return compare


def _remainder(a: Any, b: Any) -> Any:
    if not a.kind.is_floating_point:
        return a.op("Mod", b)
    rest = a.op("Mod", b, fmod=1)
    return np.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest)


def _floor_divide(a: Any, b: Any) -> Any:
    quotient = (a - a % b).op("Div", b)
    return np.rint(quotient) if a.kind.is_floating_point else quotient


def _log1p(x: Any) -> Any:
    """The quotient undoes the rounding of ``1 + x``."""
    rounded = 1 + x
    corrected = np.log(rounded) * np.where(np.abs(x) < 1, x / (rounded - 1), 1)
    return np.where(rounded == 1, x, corrected)


def _expm1(x: Any) -> Any:
    half = np.tanh(x / 2)
    return np.where(np.abs(x) < 0.5, 2 * half / (1 - half), np.exp(x) - 1)


def _arctan2(y: Any, x: Any) -> Any:
    angle = np.where((x == 0) & (y == 0), 0, np.arctan(y / x))
    return np.where(np.signbit(x), np.where(np.signbit(y), angle - math.pi, angle + math.pi), angle)


def _logaddexp(a: Any, b: Any) -> Any:
    return np.maximum(a, b) + np.log1p(np.exp(np.where(a == b, 0, -np.abs(a - b))))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _operator(op) for name, op in (pair.split(":") for pair in _OPERATORS.split())},
    **{f"logical_{op.lower()}": _logical(op) for op in ("And", "Or", "Xor", "Not")},
    **{f"bitwise_{op.lower()}": _bitwise(op) for op in ("And", "Or", "Xor")},
    "invert": _bitwise("Not"),
    "less_equal": _or_equal("Less"),
    "greater_equal": _or_equal("Greater"),
    "not_equal": lambda a, b: ~(a == b),
    "remainder": _remainder,
    "floor_divide": _floor_divide,
    "square": lambda x: x * x,
    "trunc": lambda x: np.where(x < 0, np.ceil(x), np.floor(x)),
    "exp2": lambda x: 2**x,
    "expm1": _expm1,
    "log1p": _log1p,
    "log2": lambda x: np.log(x) / math.log(2),
    "log10": lambda x: np.log(x) / math.log(10),
    "logaddexp": _logaddexp,
    "logaddexp2": lambda a, b: _logaddexp(a * math.log(2), b * math.log(2)) / math.log(2),
    "hypot": lambda a, b: np.sqrt(a * a + b * b),
    "arctan2": _arctan2,
    "fmax": lambda a, b: np.where((a > b) | np.isnan(b), a, b),
    "fmin": lambda a, b: np.where((a < b) | np.isnan(b), a, b),
    "isnan": lambda x: x != x,
    "isinf": lambda x: np.abs(x) == math.inf if x.kind.is_floating_point else x != x,
    "isfinite": lambda x: ~(np.isnan(x) | np.isinf(x)),
    "signbit": lambda x: (x < 0) | (1 / x < 0) if x.kind.is_floating_point else x < 0,
    "copysign": lambda a, b: np.where(np.signbit(b), -np.abs(a), np.abs(a)),
}
