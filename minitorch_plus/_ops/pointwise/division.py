"""Quotients and remainders."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...engine.op import Gradients
from ...kernels.cuda import arithmetic
from ..arguments import Operand
from ..forms import in_place_by_out
from .pointwise import INTEGERS, REAL_NUMBERS, Pointwise, conj, pointwise
from .signatures import binary, present, unary
from .step import Step

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Div(Pointwise):
    """``input / other``, in floating point even for integers."""

    compute = np.true_divide
    formula = ("div",)
    needs_tensor = False
    to_float = True
    saves = (1,)

    def _saves_input(self, index: int) -> bool:
        return index == 1 or self._edges[1] is not None

    def backward(self, grad: Tensor) -> Gradients:
        b = self.input(1)
        return (
            grad / conj(b) if self.needs(0) else None,
            -grad * conj(self.input(0) / b / b) if self.needs(1) else None,
        )


def _nonzero(a: Array, b: Array) -> Array:
    """The divisor ``b``, which for integers must have no zero."""
    if np.result_type(a, b).kind != "f" and np.size(a) and not np.all(b):
        raise RuntimeError("ZeroDivisionError: integer division or remainder by zero")
    return b


class FloorDivide(Step):
    """``input / other`` rounded down, as Python's ``//`` does."""

    needs_tensor = False

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.floor_divide(a, _nonzero(a, b))


class TruncDivide(FloorDivide):
    def compute(self, a: Array, b: Array) -> Array:
        if np.result_type(a, b).kind == "f":
            return np.trunc(a / b)
        return (a - arithmetic.fmod(a, _nonzero(a, b))) // b


def div(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Tensor | None = None
) -> Tensor:
    """``input / other``, rounded toward zero by ``"trunc"`` or down by ``"floor"``.

    Example:
        >>> torch.div(torch.tensor([-7, 7]), 2, rounding_mode="trunc").tolist()
        [-3, 3]
    """
    op = _ROUNDINGS.get(rounding_mode)
    if op is None:
        raise RuntimeError(
            "div expected rounding_mode to be one of None, 'trunc', or 'floor' "
            f"but found {rounding_mode!r}"
        )
    return pointwise(op(), present(input), present(other), out=out)


_ROUNDINGS: dict[str | None, type[Pointwise]] = {
    None: Div,
    "trunc": TruncDivide,
    "floor": FloorDivide,
}


class Remainder(Pointwise):
    """What floor division leaves, as Python's ``%``: it has the sign of ``other``."""

    accepts = REAL_NUMBERS
    rounding = "floor"
    saves = (0, 1)

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.remainder(a, _nonzero(a, b))

    def _saves_input(self, index: int) -> bool:
        return self._edges[1] is not None

    def backward(self, grad: Tensor) -> Gradients:
        if not self.needs(1):
            return grad
        return grad, -grad * div(self.input(0), self.input(1), rounding_mode=self.rounding)


class Fmod(Remainder):
    """What division toward zero leaves, as C's ``fmod``: it has the sign of ``input``."""

    rounding = "trunc"

    def compute(self, a: Array, b: Array) -> Array:
        return arithmetic.fmod(a, _nonzero(a, b))


class Reciprocal(Pointwise):
    """``1 / input``."""

    compute = np.reciprocal
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return -grad * self.result().square().conj()


class Gcd(Pointwise):
    """The greatest common divisor of integers, which is never negative."""

    compute = np.gcd
    accepts = INTEGERS


class Lcm(Pointwise):
    """The least common multiple of integers."""

    compute = np.lcm
    accepts = INTEGERS


div_ = in_place_by_out(div)
divide, divide_ = div, div_
true_divide, true_divide_ = binary("true_divide", Div)
floor_divide, floor_divide_ = binary("floor_divide", FloorDivide)
remainder, remainder_ = binary("remainder", Remainder)
fmod, fmod_ = binary("fmod", Fmod, tensors=1)
reciprocal, reciprocal_ = unary("reciprocal", Reciprocal)
gcd, gcd_ = binary("gcd", Gcd, tensors=2)
lcm, lcm_ = binary("lcm", Lcm, tensors=2)
