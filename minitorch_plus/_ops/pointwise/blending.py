"""The three-operand updates that optimizers are made of."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..._core import Array, Number
from ..._core.dtype import INTEGER
from ..._core.promotion import common_dtype
from ..._dispatch import Gradients, OpNode, Tensor, is_tensor, public, require_tensor
from ..arguments import Operand, as_number, fill_number
from ..forms import in_place_by_out
from .arithmetic import scale_factor
from .pointwise import INEXACT, NUMBERS, Pointwise, conj, pointwise


def _interpolate(start: Array, end: Array, weight: Any) -> Array:
    # Measuring from the nearer end makes the weights 0 and 1 exact.
    span, near_start = end - start, abs(weight) < 0.5
    if near_start is True:
        return start + weight * span
    from_end = end - span * (1 - weight)
    return (
        from_end if near_start is False else np.where(near_start, start + weight * span, from_end)
    )


class Lerp(Pointwise):
    compute = staticmethod(_interpolate)
    accepts = INEXACT
    saves = (0, 1, 2)

    def saved_inputs(self, wanted: Sequence[object]) -> Iterable[int]:
        return self.saves if wanted[2] else (2,)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        weight = conj(node.input(2))
        return (
            grad * (1 - weight) if node.needs(0) else None,
            grad * weight if node.needs(1) else None,
            grad * (node.input(1) - node.input(0)).conj() if node.needs(2) else None,
        )


@public
def lerp(input: Tensor, end: Tensor, weight: Operand, *, out: Tensor | None = None) -> Tensor:
    """Goes part of the way from one tensor to another: ``input + weight * (end - input)``.

    Args:
        end: Where a weight of 1 leads. It has the input's dtype.
        weight: A number or a tensor, which may lie outside 0 to 1.

    Example:
        >>> torch.lerp(torch.zeros(2), torch.tensor([4.0, 8.0]), 0.25).tolist()
        [1.0, 2.0]
    """
    for name, other in (("end", end), ("weight", weight)):
        if is_tensor(other) and other._dtype is not input._dtype and (other.ndim or other is end):
            raise RuntimeError(f"expected dtype {input.dtype} for `{name}` but got {other.dtype}")
    if isinstance(weight, complex):
        scale_factor(weight, input._dtype, "weight")
    return pointwise(Lerp(), input, end, weight, out=out)


class Addcmul(Pointwise):
    accepts = NUMBERS
    saves = (1, 2, 3)

    def compute(self, x: Array, a: Array, b: Array, value: Number) -> Array:
        return x + value * a * b

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return (
            grad,
            grad * (node.input(2) * node.input(3)).conj() if node.needs(1) else None,
            grad * (node.input(1) * node.input(3)).conj() if node.needs(2) else None,
        )


class Addcdiv(Pointwise):
    accepts = INEXACT
    saves = (1, 2, 3)

    def compute(self, x: Array, a: Array, b: Array, value: Number) -> Array:
        return x + value * a / b

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b = node.input(1), node.input(2)
        by_a = grad * (node.input(3) / b).conj()
        return grad, by_a, -by_a * (a / b).conj() if node.needs(2) else None


@public
def addcmul(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *legacy: Tensor,
    value: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``input + value * tensor1 * tensor2``, element by element and in one pass.

    Args:
        tensor1, tensor2: The factors, which broadcast with the input.
        *legacy: For the older order, in which ``value`` comes before the two.
        value: A number that scales their product.

    Example:
        >>> a, b = torch.tensor([2.0, 3.0]), torch.tensor([4.0, 5.0])
        >>> torch.ones(2).addcmul(a, b, value=10)
        tensor([ 81., 151.])
    """
    value, a, b = _value_and_pair("addcmul", input, (tensor1, tensor2, *legacy), value)
    return pointwise(Addcmul(), input, a, b, value, out=out)


@public
def addcdiv(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *legacy: Tensor,
    value: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``input + value * tensor1 / tensor2``, element by element and in one pass.

    Args:
        tensor1, tensor2: The numerator and the denominator, which broadcast with the input. They
            can't both hold integers.
        *legacy: For the older order, in which ``value`` comes before the two.
        value: A number that scales their quotient.

    Example:
        >>> a, b = torch.tensor([2.0, 3.0]), torch.tensor([4.0, 2.0])
        >>> torch.ones(2).addcdiv(a, b, value=10)
        tensor([ 6., 16.])
    """
    value, a, b = _value_and_pair("addcdiv", input, (tensor1, tensor2, *legacy), value)
    if a._dtype._category <= INTEGER and b._dtype._category <= INTEGER:
        raise RuntimeError(
            f"Integer division with addcdiv is not supported: {a.dtype} by {b.dtype}"
        )
    return pointwise(Addcdiv(), input, a, b, value, out=out)


def _value_and_pair(
    name: str, input: Tensor, given: Sequence[Any], value: Any
) -> tuple[Number, Tensor, Tensor]:
    if len(given) == 3 and value == 1:
        warnings.warn(f"This overload of {name} is deprecated; pass value= by name", stacklevel=4)
        value, *given = given
    if len(given) != 2:
        raise TypeError(f"{name}() takes two tensors after its input, not {len(given)}")
    a, b = given
    require_tensor(a, name, "tensor1")
    require_tensor(b, name, "tensor2")
    value = as_number(value)
    if isinstance(value, complex) or not input._dtype.is_floating_point:
        kind = common_dtype(input, a, b)
        value = value if kind.is_floating_point and value.imag == 0 else fill_number(value, kind)
    return value, a, b


lerp_ = in_place_by_out(lerp)
addcmul_, addcdiv_ = in_place_by_out(addcmul), in_place_by_out(addcdiv)
