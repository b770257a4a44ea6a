"""Applies a function to broadcast operands, and lays the result out as PyTorch would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, namespace
from ..._core.strides import broadcast_shape, is_permuted, memory_order
from ..allocation import empty
from ..dispatch import tunable
from .copying import copy, copy_into

SMALL = 1 << 13  # elements; below this, nothing beats calling the function
# Except for these, which take NumPy a dozen calls.
COSTLY = frozenset(
    name + suffix for name in ("erf", "gelu", "gelu_tanh", "mish") for suffix in ("", "_backward")
)
FEW = 15


def most_for_numpy(formula: tuple[Any, ...] | None) -> int:
    """The number of elements up to which a tuned kernel is not worth launching."""
    return FEW if formula and formula[0] in COSTLY else SMALL


def map_elements(
    function: Callable[..., Array], operands: Sequence[Any], formula: tuple[Any, ...] | None
) -> Array:
    """``function(*operands)``, where operands are arrays, Python numbers or None."""
    most = most_for_numpy(formula)
    for operand in operands:
        size = getattr(operand, "size", 0)
        if size > 1 and (size > most or not operand.flags.c_contiguous):
            break
    else:
        return function(*operands)
    if formula and len(operands) == 1 and operand.flags.c_contiguous and operand.dtype.kind == "f":
        out = empty(operand.shape, operand.dtype, namespace(operand))
        return named_formula(out, function, operands, formula)
    arrays = [operand for operand in operands if hasattr(operand, "flags")]
    order = memory_order(*arrays) if any(map(is_permuted, arrays)) else None
    if formula and operand.dtype.kind == "b":  # a mask, which says nothing of the result's dtype
        operand = next((array for array in arrays if array.dtype.kind != "b"), operand)
    if operand.dtype.kind == "f" and (formula or _keeps_floats(function)):
        shape = broadcast_shape(*(array.shape for array in arrays))
        out = empty(shape, operand.dtype, namespace(operand), order)
        return map_into(out, function, operands, formula)
    result = function(*operands)
    laid_out = result if order is None else result.transpose(order)
    return result if laid_out.flags.c_contiguous else copy(result, order=order)


def map_into(
    out: Array,
    function: Callable[..., Array],
    operands: Sequence[Any],
    formula: tuple[Any, ...] | None,
) -> Array:
    """Like ``map_elements``, into ``out``, which may be one of the operands."""
    if formula and out.size > most_for_numpy(formula):
        return named_formula(out, function, operands, formula)
    return _evaluate(out, function, operands)


@tunable
def named_formula(
    out: Array, function: Callable[..., Array], operands: Sequence[Any], formula: tuple[Any, ...]
) -> Array:
    """``map_into`` for a function that a tuned kernel knows as ``(name, *constants)``."""
    return _evaluate(out, function, operands)


def _evaluate(out: Array, function: Callable[..., Array], operands: Sequence[Any]) -> Array:
    if isinstance(function, np.ufunc):
        return function(*operands, out=out)
    return copy_into(out, namespace(out).asarray(function(*operands)))


def _keeps_floats(function: Callable[..., Array]) -> bool:
    return isinstance(function, np.ufunc) and "f" * function.nin + "->f" in function.types
