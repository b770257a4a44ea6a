"""Logic on truth values, and on the bits of integers."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.arrays import Array
from ...kernels.cuda import arithmetic
from .comparison import Comparison
from .pointwise import INTEGERS, INTEGRAL, Pointwise
from .signatures import binary, unary


class Logical(Comparison):
    def forward(self, *operands: Any) -> Array:
        # CuPy's functions take no complex numbers.
        return super().forward(*[x != 0 if np.result_type(x).kind == "c" else x for x in operands])


class LogicalAnd(Logical):
    """Where both operands are nonzero."""

    compute = np.logical_and


class LogicalOr(Logical):
    """Where either operand is nonzero."""

    compute = np.logical_or


class LogicalXor(Logical):
    """Where exactly one operand is nonzero."""

    compute = np.logical_xor


class LogicalNot(Logical):
    """Where the input is zero."""

    compute = np.logical_not


class BitwiseAnd(Pointwise):
    """``input & other``, for integers and booleans."""

    compute = np.bitwise_and
    accepts = INTEGRAL


class BitwiseOr(Pointwise):
    """``input | other``, for integers and booleans."""

    compute = np.bitwise_or
    accepts = INTEGRAL


class BitwiseXor(Pointwise):
    """``input ^ other``, for integers and booleans."""

    compute = np.bitwise_xor
    accepts = INTEGRAL


class BitwiseNot(Pointwise):
    """``~input``, for integers and booleans."""

    compute = np.invert
    accepts = INTEGRAL


class LeftShift(Pointwise):
    """``input << other``, for integers."""

    compute = staticmethod(arithmetic.left_shift)
    accepts = INTEGERS


class RightShift(Pointwise):
    """``input >> other``, for integers. The sign is kept."""

    compute = staticmethod(arithmetic.right_shift)
    accepts = INTEGERS


logical_and, logical_and_ = binary("logical_and", LogicalAnd, tensors=2)
logical_or, logical_or_ = binary("logical_or", LogicalOr, tensors=2)
logical_xor, logical_xor_ = binary("logical_xor", LogicalXor, tensors=2)
logical_not, logical_not_ = unary("logical_not", LogicalNot)
bitwise_and, bitwise_and_ = binary("bitwise_and", BitwiseAnd)
bitwise_or, bitwise_or_ = binary("bitwise_or", BitwiseOr)
bitwise_xor, bitwise_xor_ = binary("bitwise_xor", BitwiseXor)
bitwise_not, bitwise_not_ = unary("bitwise_not", BitwiseNot)
bitwise_left_shift, bitwise_left_shift_ = binary("bitwise_left_shift", LeftShift)
bitwise_right_shift, bitwise_right_shift_ = binary("bitwise_right_shift", RightShift)
