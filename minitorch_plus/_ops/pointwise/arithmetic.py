"""Sums, differences and products."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array, Number
from ...core.dtype import INTEGER, dtype
from ...core.dtypes import bool_
from ...core.promotion import common_dtype
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ...kernels.reference.elementwise import map_elements
from ..arguments import Operand, as_number, require_tensor, tensor_function, wrap_around
from ..forms import in_place_by_out
from .pointwise import NUMBERS, Pointwise, conj, pointwise
from .signatures import binary, present, unary

if TYPE_CHECKING:
    from ..._tensor import Tensor

_MUL = ("mul",)


class Add(Pointwise):
    compute = np.add
    formula = ("add",)
    needs_tensor = False

    def backward(self, grad: Tensor) -> Gradients:
        return grad, grad


class Sub(Pointwise):
    compute = np.subtract
    formula = ("sub",)
    needs_tensor = False
    accepts = NUMBERS

    def backward(self, grad: Tensor) -> Gradients:
        return grad, -grad if self.needs(1) else None


class AddScaled(Pointwise):
    needs_tensor = False

    def __init__(self, alpha: Number) -> None:
        self.alpha = alpha
        self.formula = ("add_scaled", alpha)

    def compute(self, a: Array, b: Array) -> Array:
        if isinstance(b, int) and a.dtype.kind in "biu":  # so that the product wraps around
            b = a.dtype.type(b)
        return a + self.alpha * b

    def backward(self, grad: Tensor) -> Gradients:
        return grad, grad * conj(self.alpha) if self.needs(1) else None


def add(
    input: Operand, other: Operand, *legacy: Tensor, alpha: Number = 1, out: Tensor | None = None
) -> Tensor:
    """``input + alpha * other``. The older order ``add(input, alpha, other)`` works too.

    Example:
        >>> torch.add(torch.tensor([1, 2]), torch.tensor([3, 4]), alpha=10).tolist()
        [31, 42]
    """
    if type(alpha) is int and alpha == 1 and not legacy and input is not None and other is not None:
        return pointwise(Add(), input, other, out=out)
    return _add_scaled(1, input, other, legacy, alpha, out)


def sub(
    input: Operand, other: Operand, *legacy: Tensor, alpha: Number = 1, out: Tensor | None = None
) -> Tensor:
    """``input - alpha * other``. The older order ``sub(input, alpha, other)`` works too."""
    for operand in (input, other):
        if type(operand) is bool or getattr(operand, "_dtype", None) is bool_:
            raise NotImplementedError(
                "Subtraction, the `-` operator, with a bool tensor is not supported; "
                "use `^` for a difference of masks, or `~` to invert one"
            )
    if type(alpha) is int and alpha == 1 and not legacy:
        return pointwise(Sub(), present(input), present(other), out=out)
    return _add_scaled(-1, input, other, legacy, alpha, out)


def rsub(input: Tensor, other: Operand, alpha: Number = 1) -> Tensor:
    """``other - alpha * input``."""
    require_tensor(input, "rsub")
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
        return pointwise(AddScaled(sign * alpha), input, present(other), out=out)
    kind = common_dtype(*(x if is_tensor(x) else as_number(x, "other") for x in (input, other)))
    if type(alpha) is bool and kind is not bool_:
        raise RuntimeError(f"Boolean alpha only supported for Boolean results, not for {kind}")
    op = AddScaled(scale_factor(sign * alpha, kind, "alpha"))
    if not is_tensor(input) and is_tensor(other):
        input = other.new_tensor(wrap_around(as_number(input), kind), dtype=kind)
    return pointwise(op, input, other, out=out)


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
    """``input * other``."""

    compute = np.multiply
    formula = _MUL
    needs_tensor = False
    saves_crossed = True

    def backward(self, grad: Tensor) -> Gradients:
        return (
            mul(grad, conj(self.input(1))) if self.needs(0) else None,
            mul(grad, conj(self.input(0))) if self.needs(1) else None,
        )

    def fused_backward(self, grad: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        a = map_elements(np.multiply, (grad, self.input_array(1)), _MUL) if self.needs(0) else None
        b = map_elements(np.multiply, (grad, self.input_array(0)), _MUL) if self.needs(1) else None
        return a, b


class Neg(Pointwise):
    """``-input``."""

    compute = np.negative
    formula = ("neg",)
    accepts = NUMBERS

    def backward(self, grad: Tensor) -> Gradients:
        return -grad

    def refuse(self, kind: dtype) -> Exception:
        return RuntimeError(f"Negation is not supported for {kind}; to invert a mask, use `~`")


@tensor_function
def positive(input: Tensor) -> Tensor:
    """``+input``: the tensor itself."""
    if input._dtype is bool_:
        raise RuntimeError("The `+` operator, on a bool tensor is not supported")
    return input


add_, sub_ = in_place_by_out(add), in_place_by_out(sub)
mul, mul_ = binary("mul", Mul)
neg, neg_ = unary("neg", Neg)
subtract, subtract_ = sub, sub_
multiply, multiply_ = mul, mul_
negative, negative_ = neg, neg_
