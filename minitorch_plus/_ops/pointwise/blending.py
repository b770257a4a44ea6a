"""The three-operand updates that optimizers are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import Array, Number
from ...core.dtype import INTEGER
from ...core.promotion import common_dtype
from ...engine.link import is_tensor
from ...engine.op import Gradients
from ..arguments import Operand, as_number, fill_number, require_tensor, tensor_function
from ..forms import in_place_by_out
from .arithmetic import scale_factor
from .pointwise import INEXACT, NUMBERS, Pointwise, conj, pointwise

if TYPE_CHECKING:
    from ..._tensor import Tensor


def _interpolate(start: Array, end: Array, weight: Array) -> Array:
    # Measuring from the nearer end makes the weights 0 and 1 exact.
    span, near_start = end - start, abs(weight) < 0.5
    if near_start is True:
        return start + weight * span
    from_end = end - span * (1 - weight)
    return (
        from_end if near_start is False else np.where(near_start, start + weight * span, from_end)
    )


class Lerp(Pointwise):
    accepts = INEXACT

    def __init__(self, weight: Number) -> None:
        self.weight = weight
        self.formula = ("lerp", weight)

    def compute(self, start: Array, end: Array) -> Array:
        return _interpolate(start, end, self.weight)

    def backward(self, grad: Tensor) -> Gradients:
        weight = conj(self.weight)
        return grad * (1 - weight) if self.needs(0) else None, grad * weight if self.needs(
            1
        ) else None


class LerpByTensor(Pointwise):
    compute = staticmethod(_interpolate)
    accepts = INEXACT
    saves = (0, 1, 2)

    def _saves_input(self, index: int) -> bool:
        return index == 2 or self._edges[2] is not None

    def backward(self, grad: Tensor) -> Gradients:
        weight = self.input(2).conj()
        return (
            grad * (1 - weight) if self.needs(0) else None,
            grad * weight if self.needs(1) else None,
            grad * (self.input(1) - self.input(0)).conj() if self.needs(2) else None,
        )


@tensor_function
def lerp(input: Tensor, end: Tensor, weight: Operand, *, out: Tensor | None = None) -> Tensor:
    """``input + weight * (end - input)``.

    Example:
        >>> torch.lerp(torch.zeros(2), torch.tensor([4.0, 8.0]), 0.25).tolist()
        [1.0, 2.0]
    """
    require_tensor(end, "lerp", "end")
    for name, other in (("end", end), ("weight", weight)):
        if is_tensor(other) and other._dtype is not input._dtype and (other.ndim or other is end):
            raise RuntimeError(f"expected dtype {input.dtype} for `{name}` but got {other.dtype}")
    if is_tensor(weight):
        return pointwise(LerpByTensor(), input, end, weight, out=out)
    weight = as_number(weight, "weight")
    if isinstance(weight, complex):
        scale_factor(weight, input._dtype, "weight")
    return pointwise(Lerp(weight), input, end, out=out)


class Addcmul(Pointwise):
    accepts = NUMBERS
    saves = (1, 2)

    def __init__(self, value: Number) -> None:
        self.value = value
        self.formula = ("addcmul", value)

    def compute(self, x: Array, a: Array, b: Array) -> Array:
        return x + self.value * a * b

    def backward(self, grad: Tensor) -> Gradients:
        return (
            grad,
            grad * (self.input(2) * self.value).conj() if self.needs(1) else None,
            grad * (self.input(1) * self.value).conj() if self.needs(2) else None,
        )


class Addcdiv(Pointwise):
    accepts = INEXACT
    saves = (1, 2)

    def __init__(self, value: Number) -> None:
        self.value = value
        self.formula = ("addcdiv", value)

    def compute(self, x: Array, a: Array, b: Array) -> Array:
        return x + self.value * a / b

    def backward(self, grad: Tensor) -> Gradients:
        a, b = self.input(1), self.input(2)
        by_a = grad * (self.value / b).conj()
        return grad, by_a, -by_a * (a / b).conj() if self.needs(2) else None


@tensor_function
def addcmul(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *legacy: Tensor,
    value: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``input + value * tensor1 * tensor2``. ``value`` may also come before the two factors."""
    value, a, b = _value_and_pair("addcmul", input, (tensor1, tensor2, *legacy), value)
    return pointwise(Addcmul(value), input, a, b, out=out)


@tensor_function
def addcdiv(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *legacy: Tensor,
    value: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """``input + value * tensor1 / tensor2``. ``value`` may also come before the other two."""
    value, a, b = _value_and_pair("addcdiv", input, (tensor1, tensor2, *legacy), value)
    if a._dtype._category <= INTEGER and b._dtype._category <= INTEGER:
        raise RuntimeError(
            f"Integer division with addcdiv is not supported: {a.dtype} by {b.dtype}"
        )
    return pointwise(Addcdiv(value), input, a, b, out=out)


def _value_and_pair(
    name: str, input: Tensor, given: Sequence[Any], value: Any
) -> tuple[Number, Tensor, Tensor]:
    if len(given) == 3 and value == 1:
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
