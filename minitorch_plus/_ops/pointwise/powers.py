"""Powers and roots."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core import Array, Number
from ..._core.dtype import INTEGER
from ..._core.dtypes import complex128, float64
from ..._core.promotion import common_dtype
from ..._dispatch import Gradients, OpNode, Tensor, is_tensor, public
from ..._kernels.cuda.arithmetic import kind_of
from ..arguments import Operand, as_number
from ..forms import in_place_by_out
from .pointwise import FLOATS, Pointwise, operand, pointwise


class Square(Pointwise):
    """``input * input``."""

    compute = np.square
    saves = (0,)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * (2 * node.input().conj())


class Sqrt(Pointwise):
    compute = np.sqrt
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad / (2 * node.result().conj())


@public
def sqrt(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The square root, element by element. That of a negative real number is NaN.

    Example:
        >>> torch.tensor([4.0, 2.0]).sqrt()
        tensor([2.0000, 1.4142])
    """
    return pointwise(Sqrt(), input, out=out)


class Rsqrt(Pointwise):
    to_float = saves_result = True

    def compute(self, x: Array) -> Array:
        return 1 / np.sqrt(x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return -0.5 * grad * node.result().pow(3).conj()


@public
def rsqrt(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r""":math:`1 / \sqrt x`, element by element.

    Example:
        >>> torch.tensor([4.0, 2.0]).rsqrt()
        tensor([0.5000, 0.7071])
    """
    return pointwise(Rsqrt(), input, out=out)


# Exponents for which a product or a root is much faster than the general power.
_SHORTCUTS: dict[Number, Callable[[Array], Array]] = {
    1: lambda x: x,
    2: np.square,
    3: lambda x: x * x * x,
    0.5: np.sqrt,
    -0.5: lambda x: 1 / np.sqrt(x),
    -1: np.reciprocal,
    -2: lambda x: 1 / (x * x),
}


_WHOLE = range(2, 17)  # exponents for which products lose less than a digit, even of float64


def _whole_power(base: Array, exponent: int) -> Array:
    """By squaring. NumPy's ``power`` takes thirty times as long on negative numbers."""
    result = factor = base.astype(np.float64) if exponent > 0 else 1 / base.astype(np.float64)
    for bit in f"{abs(exponent):b}"[1:]:
        result = result * result * factor if bit == "1" else result * result
    return result.astype(base.dtype)


class Pow(Pointwise):
    saves = (0, 1)

    def compute(self, base: Any, exponent: Any) -> Array:
        kind = kind_of(base, exponent)
        if kind == "b":
            return np.logical_or(base, np.logical_not(exponent))
        if kind in "fc" and type(exponent) in (int, float) and exponent in _SHORTCUTS:
            return _SHORTCUTS[exponent](base)
        if kind == "f" and type(exponent) in (int, float) and abs(exponent) in _WHOLE:
            return _whole_power(base, int(exponent))
        if type(base) in (int, float) and 1 < base < math.inf and exponent.dtype == np.float32:
            return np.exp(exponent.astype(np.float64) * math.log(base)).astype(np.float32)
        if kind == "i":  # a negative power is a fraction, and so zero, unless the base is ±1
            power = np.power(base, exponent * (exponent >= 0) + (exponent & 1) * (exponent < 0))
            return power * ((exponent >= 0) | (np.abs(base) == 1))
        return np.power(base, exponent)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        base, exponent = operand(node, 0, grad), node.input(1)
        if not is_tensor(exponent):
            if exponent == 0:
                return grad.new_zeros(grad.shape)
            return grad * (exponent * base ** (exponent - 1)).conj()
        by_base = by_exponent = None
        if node.needs(0):
            by_base = (grad * (exponent * base ** (exponent - 1)).conj()).where(exponent != 0, 0)
        if node.needs(1):
            if not is_tensor(number := node.input(0)) and number != 0:
                return None, grad * (number**exponent * base.log()).conj()
            rising = (
                exponent.isreal() & (exponent.real >= 0) if grad.is_complex() else exponent >= 0
            )
            slope = (base**exponent * base.log()).masked_fill((base == 0) & rising, 0)
            by_exponent = grad * slope.conj()
        return by_base, by_exponent


@public
def pow(input: Operand, exponent: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input ** exponent``, element by element. Either may be a number.

    Args:
        exponent: The power, which broadcasts. An integer tensor refuses a negative int.

    Example:
        >>> torch.tensor([1.0, 2.0, 3.0]) ** 2
        tensor([1., 4., 9.])
        >>> torch.pow(2, torch.arange(4))
        tensor([1, 2, 4, 8])
    """
    if is_tensor(input) and not is_tensor(exponent):
        number = as_number(exponent, "exponent")
        if number == 2 and type(number) is not complex and input._dtype.is_floating_point:
            return pointwise(Square(), input, out=out)
        if type(number) is int and number < 0 and input._dtype._category <= INTEGER:
            raise RuntimeError(f"Integers to negative integer powers are not allowed: {number}")
    return pointwise(Pow(), input, exponent, out=out)


@public
def square(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """:math:`x^2`, element by element.

    Example:
        >>> torch.tensor([-3, 4]).square()
        tensor([ 9, 16])
    """
    return pow(input, 2, out=out)


@public
def float_power(input: Operand, exponent: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input ** exponent`` in double precision, whatever the dtypes."""
    operands = [x if is_tensor(x) else as_number(x, "exponent") for x in (input, exponent)]
    kind = complex128 if common_dtype(*operands).is_complex else float64
    if is_tensor(out) and out._dtype is not kind:
        raise RuntimeError(f"the result of float_power needs dtype {kind}, not {out._dtype}")
    base, power = (x.to(kind) if is_tensor(x) else x for x in operands)
    return pow(base, power, out=out)


class Hypot(Pointwise):
    accepts = FLOATS
    saves = (0, 1)
    saves_result = True

    def compute(self, a: Array, b: Array) -> Array:
        if a.dtype != np.float32:
            return np.hypot(a, b)
        length = np.sqrt(np.square(a.astype(np.float64)) + np.square(b.astype(np.float64)))
        return np.where(np.isinf(a) | np.isinf(b), math.inf, length.astype(np.float32))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        length = node.result()
        return [grad * (node.input(i) / length) if node.needs(i) else None for i in (0, 1)]


@public
def hypot(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``sqrt(input**2 + other**2)``, without overflow on the way."""
    return pointwise(Hypot(), input, other, out=out)


pow_, square_ = in_place_by_out(pow), in_place_by_out(square)
float_power_ = in_place_by_out(float_power)
sqrt_ = in_place_by_out(sqrt)
rsqrt_ = in_place_by_out(rsqrt)
hypot_ = in_place_by_out(hypot)
