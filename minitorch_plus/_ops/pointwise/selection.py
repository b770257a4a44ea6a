"""Choosing between two values by a mask."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any, overload

import numpy as np

from ..._core import Array, Spec
from ..._core.dtypes import bool_, uint8
from ..._core.strides import is_expanded
from ..._dispatch import Gradients, OpNode, Tensor, bind, is_tensor, public, require_tensor
from ..._transforms.transform import Transform
from ..arguments import Operand, fill_number
from ..forms import deliver
from .pointwise import Pointwise, pointwise


class Where(Pointwise):
    needs_tensor = False
    saves = unpromoted = (0,)

    def compute(self, condition: Array, chosen: Array, other: Array) -> Array:
        return np.where(condition, chosen, other)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        condition = node.input(0)
        return (
            None,
            bind(Where(), condition, grad, 0) if node.needs(1) else None,
            bind(Where(), condition, 0, grad) if node.needs(2) else None,
        )


@overload
def where(condition: Tensor) -> tuple[Tensor, ...]: ...
@overload
def where(
    condition: Tensor, input: Operand, other: Operand, *, out: Tensor | None = None
) -> Tensor: ...
@public
def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor | tuple[Tensor, ...]:
    """``input`` where ``condition`` holds and ``other`` elsewhere.

    Given the condition alone, it is ``nonzero(condition, as_tuple=True)``.

    Both branches are computed, so an infinite derivative in the one that is not chosen still makes
    the gradient NaN.

    Args:
        condition: Bools. All three broadcast together, to the shape of the result.
        input: A tensor or a number, for where it is true.
        other: A tensor or a number, for where it is false.

    Example:
        >>> x = torch.tensor([-1.0, 2.0, -3.0])
        >>> torch.where(x > 0, x, 0.0)
        tensor([0., 2., 0.])
    """
    if input is None and other is None and out is None:
        return tuple(condition.nonzero(as_tuple=True))
    if condition._dtype is uint8:
        warnings.warn("where received a uint8 condition; use a boolean one", stacklevel=2)
        condition = condition != 0
    if condition._dtype is not bool_:
        raise RuntimeError(
            f"where expected condition to be a boolean tensor, but got dtype {condition.dtype}"
        )
    result = bind(Where(), condition, input, other)
    if is_tensor(out) and out._dtype is not result._dtype:
        raise RuntimeError(f"Expected out type to be {result.dtype} but got {out.dtype}")
    return deliver(result, out)


def where_method(input: Tensor, condition: Tensor, other: Operand) -> Tensor:
    """This tensor where ``condition`` holds, and ``other`` elsewhere."""
    return where(condition, input, other)


class MaskedFill(Pointwise):
    saves = unpromoted = (1,)

    def _order(self, operands: Sequence[Any], specs: Sequence[Spec]) -> None:
        return None

    def compute(self, x: Array, mask: Array, value: Array) -> Array:
        return np.where(mask, value, x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        mask = node.input(1)
        return (
            bind(MaskedFill(), grad, mask, 0) if node.needs(0) else None,
            None,
            bind(Where(), mask, grad, 0) if node.needs(2) else None,
        )


@public
def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """A copy with ``value`` where ``mask`` is true.

    Args:
        mask: Bools, which broadcast with the input.
        value: A number, or a 0-d tensor.

    Example:
        >>> scores = torch.tensor([1.0, 2.0, 3.0])
        >>> scores.masked_fill(torch.tensor([False, False, True]), -torch.inf)
        tensor([1., 2., -inf])
    """
    return bind(MaskedFill(), input, mask, _filling(input, mask, value))


@public
def masked_fill_(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """Like ``masked_fill``, but overwrites its input and returns it."""
    value = _filling(input, mask, value)
    if 0 in input._spec.strides and is_expanded(input._spec):
        input[mask.expand(input.shape)] = value
        return input
    return pointwise(MaskedFill(), input, mask, value, out=input)


def _filling(input: Tensor, mask: Tensor, value: Operand) -> Operand:
    require_tensor(mask, "masked_fill", "mask")
    if mask._dtype is not bool_:
        raise RuntimeError(f"masked_fill only supports boolean masks, but got dtype {mask.dtype}")
    if is_tensor(value) and value.ndim:
        raise RuntimeError(
            "masked_fill only supports a 0-dimensional value tensor, "
            f"but got one of shape {list(value.shape)}"
        )
    if is_tensor(value) and (value.requires_grad or not value.is_cpu or Transform.active()):
        return value.to(input._dtype)
    return fill_number(value, input._dtype)
