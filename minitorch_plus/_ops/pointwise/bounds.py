"""The larger or smaller of two values, and clamping between bounds."""

from __future__ import annotations

from typing import ClassVar

import numpy as np

from ..._core import Array
from ..._core.dtype import INTEGER
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..arguments import Operand, fill_number
from ..forms import in_place_by_out
from .pointwise import REAL, Pointwise, pointwise


class Maximum(Pointwise):
    compute: ClassVar[np.ufunc] = np.maximum
    accepts = REAL
    saves = (0, 1)

    def loses(self, a: Tensor, b: Tensor) -> Tensor:
        return a < b

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b = node.input(0), node.input(1)
        shared = grad.where(a != b, grad / 2)
        return (
            shared.masked_fill(self.loses(a, b), 0) if node.needs(0) else None,
            shared.masked_fill(self.loses(b, a), 0) if node.needs(1) else None,
        )


@public
def maximum(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The larger of each pair, or NaN if either is. A tie splits the gradient evenly.

    Example:
        >>> torch.maximum(torch.tensor([1, 5]), torch.tensor([3, 2]))
        tensor([3, 5])
    """
    return pointwise(Maximum(), input, other, out=out)


class Minimum(Maximum):
    compute = np.minimum

    def loses(self, a: Tensor, b: Tensor) -> Tensor:
        return a > b


@public
def minimum(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smaller of each pair, or NaN if either is. A tie splits the gradient evenly.

    Example:
        >>> torch.minimum(torch.tensor([1, 5]), torch.tensor([3, 2]))
        tensor([1, 2])
    """
    return pointwise(Minimum(), input, other, out=out)


class Fmax(Pointwise):
    compute: ClassVar[np.ufunc] = np.fmax
    accepts = REAL
    saves = (0, 1)

    def first_wins(self, a: Tensor, b: Tensor) -> Tensor:
        return a >= b

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b = node.input(0), node.input(1)
        first = self.first_wins(a, b) | b.isnan()
        return grad.where(first, 0), grad.masked_fill(first, 0)


@public
def fmax(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The larger of each pair, ignoring a NaN unless both are."""
    return pointwise(Fmax(), input, other, out=out)


class Fmin(Fmax):
    compute = np.fmin

    def first_wins(self, a: Tensor, b: Tensor) -> Tensor:
        return a <= b


@public
def fmin(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The smaller of each pair, ignoring a NaN unless both are."""
    return pointwise(Fmin(), input, other, out=out)


class Clamp(Pointwise):
    accepts = REAL
    saves = (0, 1, 2)
    optional = (1, 2)

    def compute(self, x: Array, low: Array, high: Array) -> Array:
        raised = x if low is None else np.maximum(x, low)
        return raised if high is None else np.minimum(raised, high)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x, low, high = node.input(0), node.input(1), node.input(2)
        if high is None:
            return grad.where(x >= low, 0), grad.where(x < low, 0) if node.needs(1) else None
        if low is None:
            by_high = grad.where(x > high, 0) if node.needs(2) else None
            return grad.where(x <= high, 0), None, by_high
        return (
            grad.where((x >= low) & (x <= high), 0) if node.needs(0) else None,
            grad.where((x < low) & (low < high), 0) if node.needs(1) else None,
            grad.where((x > high) | (high < low), 0) if node.needs(2) else None,
        )


@public
def clamp(
    input: Tensor,
    min: Operand | None = None,
    max: Operand | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element, moved into ``[min, max]``. Where the bounds cross, ``max`` wins.

    No gradient reaches an element that was moved.

    Args:
        min: The lower bound: a number, a tensor, or None for no bound.
        max: The upper bound, likewise. One of the two is needed.

    Example:
        >>> torch.arange(5).clamp(1, 3)
        tensor([1, 1, 2, 3, 3])
    """
    if min is None and max is None:
        raise RuntimeError("clamp: At least one of 'min' or 'max' must not be None")
    if input._dtype._category == INTEGER:
        for bound in (min, max):
            if type(bound) is int:
                fill_number(bound, input._dtype)  # a bound that wrapped around would be wrong
    return pointwise(Clamp(), input, min, max, out=out)


@public
def clamp_min(input: Tensor, min: Operand, *, out: Tensor | None = None) -> Tensor:
    """Each element, raised to at least ``min``.

    Args:
        min: A number or a tensor.

    Example:
        >>> torch.tensor([-1.0, 0.5, 2.0]).clamp_min(0)
        tensor([0.0000, 0.5000, 2.0000])
    """
    return clamp(input, min, None, out=out)


@public
def clamp_max(input: Tensor, max: Operand, *, out: Tensor | None = None) -> Tensor:
    """Each element, lowered to at most ``max``.

    Args:
        max: A number or a tensor.

    Example:
        >>> torch.tensor([-1.0, 0.5, 2.0]).clamp_max(1)
        tensor([-1.0000,  0.5000,  1.0000])
    """
    return clamp(input, None, max, out=out)


clamp_ = in_place_by_out(clamp)
clamp_min_, clamp_max_ = in_place_by_out(clamp_min), in_place_by_out(clamp_max)
clip, clip_ = clamp, clamp_
