"""Logic on truth values, and on the bits of integers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, public
from ..._kernels.cuda import arithmetic
from ..arguments import Operand
from ..forms import in_place_by_out
from .comparison import Comparison
from .pointwise import INTEGERS, INTEGRAL, Pointwise, pointwise


class Logical(Comparison):
    def is_small(self, operands: Sequence[Any]) -> bool:
        return super().is_small(operands) and not operands[0].dtype.is_complex

    def forward(self, *operands: Any) -> Array:
        # CuPy's functions take no complex numbers.
        return super().forward(*[x != 0 if np.result_type(x).kind == "c" else x for x in operands])


class LogicalAnd(Logical):
    compute = np.logical_and


@public
def logical_and(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where both operands are nonzero, as bools.

    Example:
        >>> torch.logical_and(torch.tensor([0, 1, 2]), torch.tensor([1, 0, 4]))
        tensor([False, False,  True])
    """
    return pointwise(LogicalAnd(), input, other, out=out)


class LogicalOr(Logical):
    compute = np.logical_or


@public
def logical_or(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where either operand is nonzero, as bools.

    Example:
        >>> torch.logical_or(torch.tensor([0, 1, 0]), torch.tensor([0, 0, 4]))
        tensor([False,  True,  True])
    """
    return pointwise(LogicalOr(), input, other, out=out)


class LogicalXor(Logical):
    compute = np.logical_xor


@public
def logical_xor(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where exactly one operand is nonzero."""
    return pointwise(LogicalXor(), input, other, out=out)


class LogicalNot(Logical):
    compute = np.logical_not


@public
def logical_not(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Where the input is zero, as bools.

    Example:
        >>> torch.logical_not(torch.tensor([0, 1, 2]))
        tensor([ True, False, False])
    """
    return pointwise(LogicalNot(), input, out=out)


class BitwiseAnd(Pointwise):
    compute = np.bitwise_and
    accepts = INTEGRAL


@public
def bitwise_and(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input & other``, for integers and booleans."""
    return pointwise(BitwiseAnd(), input, other, out=out)


class BitwiseOr(Pointwise):
    compute = np.bitwise_or
    accepts = INTEGRAL


@public
def bitwise_or(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input | other``, for integers and booleans."""
    return pointwise(BitwiseOr(), input, other, out=out)


class BitwiseXor(Pointwise):
    compute = np.bitwise_xor
    accepts = INTEGRAL


@public
def bitwise_xor(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input ^ other``, for integers and booleans."""
    return pointwise(BitwiseXor(), input, other, out=out)


class BitwiseNot(Pointwise):
    compute = np.invert
    accepts = INTEGRAL


@public
def bitwise_not(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``~input``, for integers and booleans."""
    return pointwise(BitwiseNot(), input, out=out)


class LeftShift(Pointwise):
    compute = staticmethod(arithmetic.left_shift)
    accepts = INTEGERS


@public
def bitwise_left_shift(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input << other``, for integers."""
    return pointwise(LeftShift(), input, other, out=out)


class RightShift(Pointwise):
    compute = staticmethod(arithmetic.right_shift)
    accepts = INTEGERS


@public
def bitwise_right_shift(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input >> other``, for integers. The sign is kept."""
    return pointwise(RightShift(), input, other, out=out)


logical_and_ = in_place_by_out(logical_and)
logical_or_ = in_place_by_out(logical_or)
logical_xor_ = in_place_by_out(logical_xor)
logical_not_ = in_place_by_out(logical_not)
bitwise_and_ = in_place_by_out(bitwise_and)
bitwise_or_ = in_place_by_out(bitwise_or)
bitwise_xor_ = in_place_by_out(bitwise_xor)
bitwise_not_ = in_place_by_out(bitwise_not)
bitwise_left_shift_ = in_place_by_out(bitwise_left_shift)
bitwise_right_shift_ = in_place_by_out(bitwise_right_shift)
