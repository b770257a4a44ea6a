"""Choosing between two values by a mask."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, overload

import numpy as np

from ...core.arrays import Array
from ...core.dtypes import bool_, uint8
from ...engine.apply import apply, apply_in_place
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ..arguments import Operand, fill_number, require_tensor, tensor_function
from ..forms import deliver
from .pointwise import Pointwise, check_fits, promote
from .signatures import present

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Where(Pointwise):
    needs_tensor = False
    saves = (0,)
    formula = ("where",)

    def compute(self, condition: Array, chosen: Array, other: Array) -> Array:
        return np.where(condition, chosen, other)

    def backward(self, grad: Tensor) -> Gradients:
        condition = self.input(0)
        return (
            None,
            apply(Where(), condition, grad, 0) if self.needs(1) else None,
            apply(Where(), condition, 0, grad) if self.needs(2) else None,
        )


@overload
def where(condition: Tensor) -> tuple[Tensor, ...]: ...
@overload
def where(
    condition: Tensor, input: Operand, other: Operand, *, out: Tensor | None = None
) -> Tensor: ...
def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor | tuple[Tensor, ...]:
    """``input`` where ``condition`` holds and ``other`` elsewhere.

    Given the condition alone, it is ``nonzero(condition, as_tuple=True)``.

    Example:
        >>> torch.where(torch.tensor([True, False]), 1.5, torch.zeros(2)).tolist()
        [1.5, 0.0]
    """
    require_tensor(condition, "where", "condition")
    if input is None and other is None and out is None:
        return tuple(condition.nonzero(as_tuple=True))
    if condition._dtype is uint8:
        warnings.warn("where received a uint8 condition; use a boolean one", stacklevel=2)
        condition = condition != 0
    if condition._dtype is not bool_:
        raise RuntimeError(
            f"where expected condition to be a boolean tensor, but got dtype {condition.dtype}"
        )
    op = Where()
    result = apply(op, condition, *promote(op, (present(input), present(other))))
    if is_tensor(out) and out._dtype is not result._dtype:
        raise RuntimeError(f"Expected out type to be {result.dtype} but got {out.dtype}")
    return deliver(result, out)


def where_method(input: Tensor, condition: Tensor, other: Operand) -> Tensor:
    """This tensor where ``condition`` holds, and ``other`` elsewhere."""
    return where(condition, input, other)


class MaskedFill(Pointwise):
    saves = (1,)
    follows_strides = False
    formula = ("masked_fill",)

    def compute(self, x: Array, mask: Array, value: Array) -> Array:
        return np.where(mask, value, x)

    def backward(self, grad: Tensor) -> Gradients:
        mask = self.input(1)
        return (
            apply(MaskedFill(), grad, mask, 0) if self.needs(0) else None,
            None,
            apply(Where(), mask, grad, 0) if self.needs(2) else None,
        )


@tensor_function
def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """A copy with ``value``, a number or a 0-d tensor, where the boolean ``mask`` holds."""
    return apply(MaskedFill(), input, mask, _filling(input, mask, value))


@tensor_function
def masked_fill_(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """Like ``masked_fill``, but overwrites its input and returns it."""
    value = _filling(input, mask, value)
    check_fits(input, (mask,))
    return apply_in_place(MaskedFill(), input, mask, value)


def _filling(input: Tensor, mask: Tensor, value: Operand) -> Operand:
    require_tensor(mask, "masked_fill", "mask")
    if mask._dtype is not bool_:
        raise RuntimeError(f"masked_fill only supports boolean masks, but got dtype {mask.dtype}")
    if is_tensor(value) and value.ndim:
        raise RuntimeError(
            "masked_fill only supports a 0-dimensional value tensor, "
            f"but got one of shape {list(value.shape)}"
        )
    number = fill_number(value, input._dtype)
    return value.to(input._dtype) if is_tensor(value) and value.requires_grad else number
