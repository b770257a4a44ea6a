"""The larger or smaller of two values, and clamping between bounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...core.dtype import INTEGER
from ...engine.op import Gradients
from ..arguments import Operand, fill_number, tensor_function
from ..forms import in_place_by_out
from .pointwise import REAL, Pointwise, pointwise
from .signatures import binary, present

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Maximum(Pointwise):
    """The larger of each pair, or NaN if either is. A tie splits the gradient evenly."""

    compute: np.ufunc = np.maximum
    accepts = REAL
    saves = (0, 1)

    def loses(self, a: Tensor, b: Tensor) -> Tensor:
        return a < b

    def backward(self, grad: Tensor) -> Gradients:
        a, b = self.input(0), self.input(1)
        shared = grad.where(a != b, grad / 2)
        return (
            shared.masked_fill(self.loses(a, b), 0) if self.needs(0) else None,
            shared.masked_fill(self.loses(b, a), 0) if self.needs(1) else None,
        )


class Minimum(Maximum):
    """The smaller of each pair, or NaN if either is. A tie splits the gradient evenly."""

    compute = np.minimum

    def loses(self, a: Tensor, b: Tensor) -> Tensor:
        return a > b


class Fmax(Pointwise):
    """The larger of each pair, ignoring a NaN unless both are."""

    compute: np.ufunc = np.fmax
    accepts = REAL
    saves = (0, 1)

    def first_wins(self, a: Tensor, b: Tensor) -> Tensor:
        return a >= b

    def backward(self, grad: Tensor) -> Gradients:
        a, b = self.input(0), self.input(1)
        first = self.first_wins(a, b) | b.isnan()
        return grad.where(first, 0), grad.masked_fill(first, 0)


class Fmin(Fmax):
    """The smaller of each pair, ignoring a NaN unless both are."""

    compute = np.fmin

    def first_wins(self, a: Tensor, b: Tensor) -> Tensor:
        return a <= b


class Clamp(Pointwise):
    accepts = REAL
    saves = (0, 1, 2)

    def compute(self, x: Array, low: Array, high: Array) -> Array:
        raised = x if low is None else np.maximum(x, low)
        return raised if high is None else np.minimum(raised, high)

    def backward(self, grad: Tensor) -> Gradients:
        x, low, high = self.input(0), self.input(1), self.input(2)
        if high is None:
            return grad.where(x >= low, 0), grad.where(x < low, 0) if self.needs(1) else None
        if low is None:
            by_high = grad.where(x > high, 0) if self.needs(2) else None
            return grad.where(x <= high, 0), None, by_high
        return (
            grad.where((x >= low) & (x <= high), 0) if self.needs(0) else None,
            grad.where((x < low) & (low < high), 0) if self.needs(1) else None,
            grad.where((x > high) | (high < low), 0) if self.needs(2) else None,
        )


@tensor_function
def clamp(
    input: Tensor,
    min: Operand | None = None,
    max: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element, moved into ``[min, max]``. Where the bounds cross, ``max`` wins.

    Example:
        >>> torch.arange(5).clamp(1, 3).tolist()
        [1, 1, 2, 3, 3]
    """
    if min is None and max is None:
        raise RuntimeError("clamp: At least one of 'min' or 'max' must not be None")
    if input._dtype._category == INTEGER:
        for bound in (min, max):
            if type(bound) is int:
                fill_number(bound, input._dtype)  # a bound that wrapped around would be wrong
    return pointwise(Clamp(), input, min, max, out=out)


def clamp_min(input: Tensor, min: Operand, *, out: Tensor | None = None) -> Tensor:
    """Each element, raised to at least ``min``."""
    return clamp(input, present(min), None, out=out)


def clamp_max(input: Tensor, max: Operand, *, out: Tensor | None = None) -> Tensor:
    """Each element, lowered to at most ``max``."""
    return clamp(input, None, present(max), out=out)


clamp_ = in_place_by_out(clamp)
clamp_min_, clamp_max_ = in_place_by_out(clamp_min), in_place_by_out(clamp_max)
clip, clip_ = clamp, clamp_
maximum = binary("maximum", Maximum, tensors=2)[0]
minimum = binary("minimum", Minimum, tensors=2)[0]
fmax = binary("fmax", Fmax, tensors=2)[0]
fmin = binary("fmin", Fmin, tensors=2)[0]
