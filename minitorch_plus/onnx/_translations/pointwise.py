"""Element-wise ops. Most need no entry: their NumPy function is run on values of the graph."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Spec
from ..._ops.activation import gated, hard, rectifiers, sigmoidal, smooth
from ..._ops.dropout.dropout import Dropout
from ..._ops.pointwise import bitwise, bounds, division, powers, signs
from ..._ops.pointwise.blending import Lerp
from ..._ops.pointwise.into import Into
from ..._ops.pointwise.pointwise import Pointwise
from ..._ops.special import gaussian
from .._graph.value import Value
from .._sizes.symbol import Symbol
from .tables import translates


def _erf(x: Value) -> Any:
    return x.op("Erf")


def _normal_cdf(x: Any) -> Any:
    return (_erf(x / math.sqrt(2)) + 1) * 0.5


def _gelu(op: Any, x: Value) -> Any:
    is_exact = type(op) is gated.Gelu
    if x.graph.opset >= 20:
        return x.op("Gelu", approximate="none" if is_exact else "tanh")
    return x * _normal_cdf(x) if is_exact else op.compute(x)


def _hardsigmoid(x: Value) -> Value:
    return x.op("HardSigmoid", alpha=1 / 6, beta=0.5)


def _elu(op: Any, x: Value) -> Any:
    if op.input_scale != 1:
        return op.compute(x)
    y = x.op("Elu", alpha=op.alpha)
    return y if op.scale == 1 else y * op.scale


def _softplus(op: Any, x: Any) -> Any:
    if op.beta == 1 and op.threshold >= 20:
        return x.op("Softplus")
    return np.where(x * op.beta > op.threshold, x, (x * op.beta).op("Softplus") / op.beta)


def _power(op: Any, base: Any, exponent: Any) -> Any:
    if (base if type(base) is Value else exponent).kind.is_floating_point:
        return base**exponent
    if type(exponent) is Value:  # a negative power of an int is a fraction, and so zero
        return base ** abs(exponent) * ((exponent >= 0) | (abs(base) == 1))
    return math.prod([base] * (exponent - 1), start=base) if exponent else base * 0 + 1


def _fmod(a: Value, b: Value) -> Any:
    return a.op("Mod", b, fmod=1)


def _clamp(op: Any, x: Value, low: Any, high: Any) -> Any:
    if type(low) is Value or type(high) is Value or not x.kind.is_floating_point:
        return op.compute(x, low, high)
    return x.op("Clip", -math.inf if low is None else low, math.inf if high is None else high)


# Where ONNX has an operator that runtimes fuse, or the NumPy function is not plain.
_ENTRIES: dict[type, Callable[..., Any]] = {
    rectifiers.Relu: lambda op, x: x.op("Relu") if x.kind.is_floating_point else op.compute(x),
    rectifiers.LeakyRelu: lambda op, x: x.op("LeakyRelu", alpha=op.slope),
    rectifiers.Prelu: lambda op, x, slope: x.op("PRelu", slope),
    sigmoidal.Sigmoid: lambda op, x: x.op("Sigmoid"),
    gated.Gelu: _gelu,
    gated.GeluTanh: _gelu,
    gated.Silu: lambda op, x: x * x.op("Sigmoid"),
    gated.Mish: lambda op, x: x * np.tanh(x.op("Softplus")),
    hard.Hardtanh: lambda op, x: _clamp(bounds.Clamp(), x, op.low, op.high),
    hard.Hardsigmoid: lambda op, x: _hardsigmoid(x),
    hard.Hardswish: lambda op, x: x * _hardsigmoid(x),
    smooth.Elu: _elu,
    smooth.Softplus: _softplus,
    gaussian.Erf: lambda op, x: _erf(x),
    gaussian.Erfc: lambda op, x: 1 - _erf(x),
    gaussian.Ndtr: lambda op, x: _normal_cdf(x),
    bounds.Clamp: _clamp,
    powers.Pow: _power,
    powers.Square: lambda op, x: x * x if x.kind.is_complex else x**2,
    signs.Sign: lambda op, x: np.where(np.isnan(x), 0, np.sign(x)),
    Lerp: lambda op, start, end, weight: start + weight * (end - start),
}
# These take values alone.
_DIVISIONS: dict[type, Callable[..., Any]] = {
    division.FloorDivide: lambda a, b: a // b,
    division.TruncDivide: lambda a, b: np.trunc(a / b) if a.kind.is_floating_point else a / b,
    division.Remainder: lambda a, b: a % b,
    division.Fmod: _fmod,
    bitwise.LeftShift: lambda a, b: a * 2**b,
    bitwise.RightShift: lambda a, b: a // 2**b,
}


@translates(Pointwise)
def _pointwise(op: Pointwise, y: Spec, *operands: Any) -> Any:
    values = [x for at, x in enumerate(operands) if type(x) is Value and at not in op.unpromoted]
    graph, kind = values[0].graph, max(values, key=lambda x: x.ndim).kind
    if type(op) in _DIVISIONS:
        return _DIVISIONS[type(op)](*[graph.scalar(x, kind) for x in operands])
    given = [
        graph.scalar(x, kind)
        if isinstance(x, Symbol) or (type(x) is Value and at not in op.unpromoted)
        else x
        for at, x in enumerate(operands)
    ]
    try:
        return _ENTRIES[type(op)](op, *given) if type(op) in _ENTRIES else op.compute(*given)
    except (AttributeError, TypeError):  # it does more than element-wise work
        raise NotImplementedError from None


@translates(Into)
def _into(op: Into, y: Spec, *operands: Any) -> Any:
    return _pointwise(op.op, y, *operands[:-1])


@translates(Dropout)
def _dropout(op: Dropout, y: Spec, x: Value, mask: Value) -> Any:
    return x * mask * op.scale
