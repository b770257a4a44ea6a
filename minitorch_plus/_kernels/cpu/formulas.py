"""The element-wise functions that have a tuned kernel, by name.

Each takes its operands and then its constants. A derivative's are what was saved and the gradient.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from .language import Value, functions as fn, maximum, minimum, select

SQRT_HALF, INVERSE_SQRT_2PI = math.sqrt(0.5), 1 / math.sqrt(2 * math.pi)
GELU_SCALE, GELU_CUBE = 2 * math.sqrt(2 / math.pi), 0.044715


def _normal_cdf_and_density(x: Value) -> tuple[Value, Value]:
    tails, gaussian = fn.erfc_and_gaussian(x * SQRT_HALF)
    return select(x < 0.0, tails * 0.5, 1.0 - tails * 0.5), gaussian * INVERSE_SQRT_2PI


def _gelu_backward(x: Value, grad: Value) -> Value:
    cdf, density = _normal_cdf_and_density(x)
    return grad * (x * density + cdf)


def _gelu_gate(x: Value) -> Value:
    return fn.sigmoid(x * (x * x * (GELU_SCALE * GELU_CUBE) + GELU_SCALE))


def _gelu_tanh_backward(x: Value, grad: Value) -> Value:
    gate, slope = _gelu_gate(x), x * x * (3 * GELU_SCALE * GELU_CUBE) + GELU_SCALE
    return grad * (x * gate * (1.0 - gate) * slope + gate)


def _silu_backward(x: Value, grad: Value) -> Value:
    gate = fn.sigmoid(x)
    return grad * gate * (x * (1.0 - gate) + 1.0)


def _softplus(x: Value) -> Value:
    return maximum(x, 0.0) + fn.log1p_of_fraction(fn.exp_of_negative(-abs(x)))


def _mish_backward(x: Value, grad: Value) -> Value:
    gate = fn.tanh(_softplus(x))
    return grad * (x * fn.sigmoid(x) * (1.0 - gate * gate) + gate)


def _expm1(x: Value) -> Value:
    return select(x <= 0.0, fn.expm1_of_negative(x), fn.exp(x) - 1.0)


def _clip(x: Value, low: Any, high: Any) -> Value:
    return minimum(maximum(x, low), high)


def _huber(x: Value, target: Value, delta: Value, divisor: Value) -> Value:
    distance = abs(x - target)
    slope = minimum(distance, delta)
    return slope / divisor * (distance - slope * 0.5)


FORMULAS: dict[str, Callable[..., Value]] = {
    "copy": lambda x: x,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "add_scaled": lambda a, b, alpha: b * alpha + a,
    "addcmul": lambda x, a, b, value: a * value * b + x,
    "addcdiv": lambda x, a, b, value: a * value / b + x,
    "lerp": lambda a, b, w: select(abs(w) < 0.5, (b - a) * w + a, (b - a) * (w - 1.0) + b),
    "masked_fill": lambda x, mask, value: select(mask.differs(0.0), value, x),
    "where": lambda mask, a, b: select(mask.differs(0.0), a, b),
    "neg": lambda x: -x,
    "abs": abs,
    "square": lambda x: x * x,
    "sqrt": fn.sqrt,
    "rsqrt": lambda x: 1.0 / fn.sqrt(x),
    "exp": fn.exp,
    "log": fn.log,
    "erf": fn.erf,
    "erfinv": fn.erfinv,
    "relu": lambda x: maximum(x, 0.0),
    "relu_backward": lambda y, grad: select(y <= 0.0, 0.0, grad),
    "leaky_relu": lambda x, slope: select(x > 0.0, x, x * slope),
    "leaky_relu_backward": lambda x, grad, slope: select(x > 0.0, grad, grad * slope),
    "hardtanh": _clip,
    "hardtanh_backward": lambda x, grad, low, high: select((x <= low) | (x >= high), 0.0, grad),
    "hardsigmoid": lambda x: _clip(x + 3.0, 0.0, 6.0) / 6.0,
    "hardsigmoid_backward": lambda x, grad: select(abs(x) < 3.0, grad / 6.0, 0.0),
    "hardswish": lambda x: x * _clip(x + 3.0, 0.0, 6.0) / 6.0,
    "hardswish_backward": lambda x, grad: select(
        x <= -3.0, 0.0, select(x < 3.0, grad * (x / 3.0 + 0.5), grad)
    ),
    "sigmoid": fn.sigmoid,
    "sigmoid_backward": lambda y, grad: grad * (1.0 - y) * y,
    "log_sigmoid": lambda x: -_softplus(-x),
    "log_sigmoid_backward": lambda x, grad: grad * fn.sigmoid(-x),
    "tanh": fn.tanh,
    "tanh_backward": lambda y, grad: grad * (1.0 - y * y),
    "gelu": lambda x: x * _normal_cdf_and_density(x)[0],
    "gelu_backward": _gelu_backward,
    "gelu_tanh": lambda x: x * _gelu_gate(x),
    "gelu_tanh_backward": _gelu_tanh_backward,
    "silu": lambda x: x * fn.sigmoid(x),
    "silu_backward": _silu_backward,
    "mish": lambda x: x * fn.tanh(_softplus(x)),
    "mish_backward": _mish_backward,
    "elu": lambda x, alpha, scale, rate: select(x > 0.0, x, _expm1(x * rate) * alpha) * scale,
    "elu_backward": lambda x, grad, alpha, scale, rate: (
        grad * scale * select(x <= 0.0, fn.exp(x * rate) * alpha * rate, 1.0)
    ),
    "softplus": lambda x, beta, limit: select(x * beta > limit, x, _softplus(x * beta) / beta),
    "softplus_backward": lambda x, grad, beta, limit: select(
        x * beta > limit, grad, grad * fn.sigmoid(x * beta)
    ),
    "huber": _huber,
}
