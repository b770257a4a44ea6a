"""The element-wise formulas that are worth a kernel of their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core import Array
from ..._core.strides import memory_order
from .launch import over_elements, suits
from .layouts import in_order

_GELUS = ("gelu", "gelu_backward", "gelu_tanh", "gelu_tanh_backward")


def named_formula(
    out: Array, function: Callable[..., Array], operands: Sequence[Any], formula: tuple[Any, ...]
) -> Array:
    if formula[0] not in _GELUS or not suits(out, *operands):
        return NotImplemented
    order = memory_order(out)
    if not out.transpose(order).flags.c_contiguous or any(x.shape != out.shape for x in operands):
        return NotImplemented
    x, *grad = (in_order(operand, order) for operand in operands)
    args = (x, grad[0] if grad else None, out, out.size, "tanh" in formula[0])
    over_elements("elementwise.gelu", out, out.size, *args)
    return out
