"""Sums, differences and products."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ..._core import Array, Number
from ..._core.dtype import INTEGER, dtype
from ..._core.dtypes import bool_
from ..._core.promotion import common_dtype
from ..._dispatch import CROSSED, Gradients, OpNode, Tensor, bind, bind_several, is_tensor, public
from ..._kernels.reference.sparse_elementwise import map_sparse, map_sparse_into
from ..arguments import Operand, as_number, wrap_around
from ..forms import in_place_by_out
from .mul_backward import MulBackward
from .pointwise import NUMBERS, Pointwise, conj, pointwise

_BOTH_GRADIENTS = MulBackward()


class Add(Pointwise):
    compute = np.add
    needs_tensor = False

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad, grad


class Sub(Pointwise):
    compute = np.subtract
    needs_tensor = False
    accepts = NUMBERS

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad, -grad if node.needs(1) else None


class AddScaled(Pointwise):
    """The factor is an operand, since a learning rate changes at every step."""

    needs_tensor = False
    saves = (2,)

    def compute(self, a: Array, b: Array, alpha: Number) -> Array:
        if isinstance(b, int) and a.dtype.kind in "biu":  # so that the product wraps around
            b = a.dtype.type(b)
        return a + alpha * b

    def forward_sparse(self, a: Any, b: Any, alpha: Number) -> Any:
        return map_sparse(self.name(), partial(self.compute, alpha=alpha), (a, b))

    def forward_sparse_into(self, out: Array, a: Any, b: Any, alpha: Number) -> None:
        map_sparse_into(out, self.name(), partial(self.compute, alpha=alpha), (a, b))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad, grad * conj(node.input(2)) if node.needs(1) else None


@public
def add(
    input: Operand, other: Operand, *legacy: Tensor, alpha: Number = 1, out: Tensor | None = None
) -> Tensor:
    """``input + alpha * other``, element by element.

    Args:
        other: A tensor or a number. The two broadcast together, and are promoted to one dtype.
        *legacy: For the older order, ``add(input, alpha, other)``.
        alpha: A factor for ``other``.

    Example:
        >>> torch.tensor([[1], [2]]) + torch.tensor([10, 20])
        tensor([[11, 21],
                [12, 22]])
        >>> torch.add(torch.tensor([1, 2]), torch.tensor([3, 4]), alpha=10)
        tensor([31, 42])
    """
    if type(alpha) is int and alpha == 1 and not legacy:
        return pointwise(Add(), input, other, out=out)
    return _add_scaled(1, input, other, legacy, alpha, out)


@public
def sub(
    input: Operand, other: Operand, *legacy: Tensor, alpha: Number = 1, out: Tensor | None = None
) -> Tensor:
    """``input - alpha * other``, element by element. It refuses bools.

    The arguments are those of ``add``.

    Args:
        *legacy: For the older order, ``sub(input, alpha, other)``.

    Example:
        >>> torch.tensor([5, 7]) - 2
        tensor([3, 5])
    """
    for operand in (input, other):
        if type(operand) is bool or getattr(operand, "_dtype", None) is bool_:
            raise NotImplementedError(
                "Subtraction, the `-` operator, with a bool tensor is not supported; "
                "use `^` for a difference of masks, or `~` to invert one"
            )
    if type(alpha) is int and alpha == 1 and not legacy:
        return pointwise(Sub(), input, other, out=out)
    return _add_scaled(-1, input, other, legacy, alpha, out)


@public
def rsub(input: Tensor, other: Operand, alpha: Number = 1) -> Tensor:
    """``other - alpha * input``."""
    return sub(other, input, alpha=alpha)


def _add_scaled(
    sign: int, input: Any, other: Any, legacy: Sequence[Any], alpha: Any, out: Tensor | None
) -> Tensor:
    if legacy:
        if len(legacy) > 1 or alpha != 1 or not is_tensor(legacy[0]):
            raise TypeError(
                f"expected (input, other, *, alpha), but got {2 + len(legacy)} operands"
            )
        alpha, other = other, legacy[0]
    alpha = as_number(alpha, "alpha")
    if type(alpha) is float and is_tensor(input) and input._dtype.is_floating_point:
        return pointwise(AddScaled(), input, other, sign * alpha, out=out)
    kind = common_dtype(*(x if is_tensor(x) else as_number(x, "other") for x in (input, other)))
    if type(alpha) is bool and kind is not bool_:
        raise RuntimeError(f"Boolean alpha only supported for Boolean results, not for {kind}")
    alpha = scale_factor(sign * alpha, kind, "alpha")
    if not is_tensor(input) and is_tensor(other):
        input = other.new_tensor(wrap_around(as_number(input), kind), dtype=kind)
    return pointwise(AddScaled(), input, other, alpha, out=out)


def scale_factor(value: Number, kind: dtype, name: str) -> Number:
    """A factor such as ``alpha``, which may not change the dtype of the result."""
    if isinstance(value, complex) and not kind.is_complex:
        raise RuntimeError(f"For {kind} tensors, argument {name} must not be complex: {value}")
    if isinstance(value, float) and kind._category <= INTEGER:
        raise RuntimeError(
            f"For integral input tensors, argument {name} must not be a floating point number: "
            f"{value}"
        )
    return bool(value) if kind is bool_ else wrap_around(value, kind)


class Mul(Pointwise):
    compute = np.multiply
    needs_tensor = False
    saves = CROSSED

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        wanted = node.wanted()
        if not wanted[0]:
            return None, bind(self, grad, conj(node.input(0)))
        if not wanted[1]:
            return bind(self, grad, conj(node.input(1)))
        return bind_several(_BOTH_GRADIENTS, grad, node.input(0), node.input(1))


@public
def mul(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input * other``, element by element. For the matrix product, see ``matmul``.

    Example:
        >>> torch.tensor([1, 2, 3]) * 0.5
        tensor([0.5000, 1.0000, 1.5000])
    """
    return pointwise(Mul(), input, other, out=out)


class Neg(Pointwise):
    compute = np.negative
    accepts = NUMBERS

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return -grad

    def refuse(self, kind: dtype) -> Exception:
        return RuntimeError(f"Negation is not supported for {kind}; to invert a mask, use `~`")


@public
def neg(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``-input``, element by element. To invert bools, use ``logical_not``.

    Example:
        >>> torch.tensor([1, -2]).neg()
        tensor([-1,  2])
    """
    return pointwise(Neg(), input, out=out)


@public
def positive(input: Tensor) -> Tensor:
    """``+input``: the tensor itself."""
    if input._dtype is bool_:
        raise RuntimeError("The `+` operator, on a bool tensor is not supported")
    return input


add_, sub_ = in_place_by_out(add), in_place_by_out(sub)
mul_ = in_place_by_out(mul)
neg_ = in_place_by_out(neg)
subtract, subtract_ = sub, sub_
multiply, multiply_ = mul, mul_
negative, negative_ = neg, neg_
