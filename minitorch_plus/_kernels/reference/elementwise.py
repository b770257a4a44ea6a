"""Applies a function to broadcast operands, and lays the result out as PyTorch would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..._core.dtypes import dtype_of
from ..._core.strides import broadcast_shape, is_permuted, memory_order
from ..allocation import empty
from ..dispatch import tunable
from ..widening import widened
from .copying import copy, copy_into

SMALL = 1 << 13  # elements; below this, nothing beats calling the function
SOME, FEW = 1 << 9, 15  # the same, for one that takes NumPy several long calls, or dozens


def _order_of(operands: Sequence[Any]) -> Any:
    arrays = [operand for operand in operands if hasattr(operand, "ndim")]
    return memory_order(*arrays) if any(map(is_permuted, arrays)) else None


def laid_out_like(result: Array, operands: Sequence[Any]) -> Array:
    """What a function gave for operands that are arrays, Python numbers or None, in their order."""
    order = _order_of(operands)
    dense = result if order is None else result.transpose(order)
    return result if dense.flags.c_contiguous else copy(result, order=order)


def new_result(operands: Sequence[Any], dtype: Any) -> Array:
    """Memory for what a function gives for them."""
    arrays = [operand for operand in operands if hasattr(operand, "ndim")]
    shape = broadcast_shape(*[array.shape for array in arrays])
    return empty(shape, dtype, namespace(arrays[0]), _order_of(arrays))


def map_into(
    out: Array, function: Callable[..., Array], operands: Sequence[Any], most: int = SMALL
) -> Array:
    """``out[...] = function(*operands)``, by a kernel if it has over ``most`` elements.

    ``out`` may be one of the operands. Half precision is computed in float32, and rounded once.
    """
    return (map_formula if out.size > most else _evaluate)(out, function, operands)


@tunable
def map_formula(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Array:
    """``map_into`` at any size. The twins run the function's formula, if it has one."""
    return _evaluate(out, function, operands)


def _evaluate(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Array:
    wide = [widened(x) if hasattr(x, "ndim") else x for x in operands]
    if isinstance(function, np.ufunc) and not dtype_of(out.dtype)._narrow:
        return function(*wide, out=out)
    return copy_into(out, namespace(out).asarray(function(*wide)))
