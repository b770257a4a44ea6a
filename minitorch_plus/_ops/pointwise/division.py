"""Quotients and remainders."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.cuda import arithmetic
from ..arguments import Operand
from ..forms import in_place_by_out
from .pointwise import INTEGERS, REAL_NUMBERS, Pointwise, conj, pointwise
from .step import Step


class Div(Pointwise):
    compute = np.true_divide
    needs_tensor = False
    to_float = True
    saves = (1,)

    def saved_inputs(self, wanted: Sequence[object]) -> Iterable[int]:
        return (0, 1) if wanted[1] else (1,)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        b = node.input(1)
        to_a = grad / conj(b) if node.needs(0) else None
        if not node.needs(1):
            return to_a, None
        return to_a, bind(DivisorGradient(), grad, conj(node.input(0)), conj(b))


class DivisorGradient(Pointwise):
    """What the gradient of ``a / b`` sends to ``b``, in one pass."""

    saves = (0, 1, 2)

    def compute(self, grad: Array, a: Array, b: Array) -> Array:
        return -grad * (a / b / b)

    def vjp(self, node: OpNode, outer: Tensor) -> Gradients:
        grad, a, b = (conj(node.input(at)) for at in range(3))
        return (
            bind(self, outer, a, b) if node.needs(0) else None,
            bind(self, outer, grad, b) if node.needs(1) else None,
            bind(self, -2 * outer * grad / b, a, b) if node.needs(2) else None,
        )


@public
def true_divide(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input / other``, in floating point even for integers."""
    return pointwise(Div(), input, other, out=out)


def _nonzero(a: Array, b: Array) -> Array:
    """The divisor ``b``, which for integers must have no zero."""
    if arithmetic.kind_of(a, b) != "f" and not np.all(b) and np.size(a):
        raise RuntimeError("ZeroDivisionError: integer division or remainder by zero")
    return b


class FloorDivide(Step):
    needs_tensor = False

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.floor_divide(a, _nonzero(a, b))


@public
def floor_divide(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input / other`` rounded down, as Python's ``//`` does."""
    return pointwise(FloorDivide(), input, other, out=out)


class TruncDivide(FloorDivide):
    def compute(self, a: Array, b: Array) -> Array:
        if np.result_type(a, b).kind == "f":
            return np.trunc(a / b)
        return (a - arithmetic.fmod(a, _nonzero(a, b))) // b


@public
def div(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Tensor | None = None
) -> Tensor:
    """``input / other``, element by element.

    Args:
        rounding_mode: None divides truly, so that integers give floats. ``"trunc"`` rounds towards
            zero, and ``"floor"`` down, as ``//`` does.

    Example:
        >>> x = torch.tensor([-7, 7])
        >>> x / 2
        tensor([-3.5000,  3.5000])
        >>> x.div(2, rounding_mode="trunc"), x.div(2, rounding_mode="floor")
        (tensor([-3,  3]), tensor([-4,  3]))
    """
    op = _ROUNDINGS.get(rounding_mode)
    if op is None:
        raise RuntimeError(
            "div expected rounding_mode to be one of None, 'trunc', or 'floor' "
            f"but found {rounding_mode!r}"
        )
    return pointwise(op(), input, other, out=out)


_ROUNDINGS: dict[str | None, type[Pointwise]] = {
    None: Div,
    "trunc": TruncDivide,
    "floor": FloorDivide,
}


class Remainder(Pointwise):
    accepts = REAL_NUMBERS
    rounding = "floor"
    saves = (0, 1)

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.remainder(a, _nonzero(a, b))

    def saved_inputs(self, wanted: Sequence[object]) -> Iterable[int]:
        return (0, 1) if wanted[1] else ()

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if not node.needs(1):
            return grad
        return grad, -grad * div(node.input(0), node.input(1), rounding_mode=self.rounding)


@public
def remainder(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """What floor division leaves, as Python's ``%``: it has the sign of ``other``.

    It is ``input - floor(input / other) * other``. For the sign of ``input``, see ``fmod``.

    Example:
        >>> torch.tensor([-7, 7]).remainder(3)
        tensor([2, 1])
    """
    return pointwise(Remainder(), input, other, out=out)


class Fmod(Remainder):
    rounding = "trunc"

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.fmod(a, _nonzero(a, b))


@public
def fmod(input: Tensor, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """What division toward zero leaves, as C's ``fmod``: it has the sign of ``input``."""
    return pointwise(Fmod(), input, other, out=out)


class Reciprocal(Pointwise):
    compute = np.reciprocal
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return -grad * node.result().square().conj()


@public
def reciprocal(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``1 / input``, element by element. Integers give floats.

    Example:
        >>> torch.tensor([2, 4]).reciprocal()
        tensor([0.5000, 0.2500])
    """
    return pointwise(Reciprocal(), input, out=out)


class Gcd(Pointwise):
    compute = np.gcd
    accepts = INTEGERS


@public
def gcd(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The greatest common divisor of integers, which is never negative."""
    return pointwise(Gcd(), input, other, out=out)


class Lcm(Pointwise):
    compute = np.lcm
    accepts = INTEGERS


@public
def lcm(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The least common multiple of integers."""
    return pointwise(Lcm(), input, other, out=out)


div_ = in_place_by_out(div)
divide, divide_ = div, div_
true_divide_ = in_place_by_out(true_divide)
floor_divide_ = in_place_by_out(floor_divide)
remainder_ = in_place_by_out(remainder)
fmod_ = in_place_by_out(fmod)
reciprocal_ = in_place_by_out(reciprocal)
gcd_ = in_place_by_out(gcd)
lcm_ = in_place_by_out(lcm)
