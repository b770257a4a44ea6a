"""Activations made of straight lines."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array, Number
from ..._core.dtypes import float64
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..arguments import as_float, fill_number
from ..pointwise.pointwise import FLOATS, REAL_NUMBERS, Pointwise, pointwise
from ..random.generator import Generator
from .activation import Activation, activate


class Relu(Activation):
    accepts = REAL_NUMBERS
    saves_result = True
    saves = ()

    def compute(self, x: Array) -> Array:
        return np.maximum(x, 0)

    def chain(self, y: Array, grad: Array) -> Array:
        return np.where(y <= 0, 0, grad)


@public
def relu(input: Tensor, inplace: bool = False) -> Tensor:
    r""":math:`\max(x, 0)`. Its gradient at zero is zero.

    Example:
        >>> F.relu(torch.tensor([-1.0, 0.0, 2.0]))
        tensor([0., 0., 2.])
    """
    return activate(Relu(), input, inplace)


@public
def relu_(input: Tensor) -> Tensor:
    """Like ``relu``, but overwrites its input and returns it."""
    return activate(Relu(), input, True)


class LeakyRelu(Activation):
    slope: float

    def compute(self, x: Array) -> Array:
        return self.chain(x, x)

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(x > 0, grad, grad * self.slope)


@public
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """``input`` where it is positive, and ``negative_slope * input`` elsewhere.

    Args:
        negative_slope: The slope below zero.

    Example:
        >>> F.leaky_relu(torch.tensor([-1.0, 0.0, 2.0]), 0.1)
        tensor([-0.1000,  0.0000,  2.0000])
    """
    return activate(LeakyRelu(as_float(negative_slope)), input, inplace)


@public
def leaky_relu_(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """Like ``leaky_relu``, but overwrites its input and returns it."""
    return leaky_relu(input, negative_slope, True)


class Prelu(Pointwise):
    accepts = FLOATS
    saves = (0, 1)

    def compute(self, x: Array, slope: Array) -> Array:
        return np.where(x > 0, x, x * slope)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input(0)
        positive = x > 0
        return (
            grad.where(positive, grad * node.input(1)) if node.needs(0) else None,
            (grad * x).masked_fill(positive, 0) if node.needs(1) else None,
        )


@public
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """``leaky_relu`` with learned slopes: one in all, or one for each channel of dimension 1."""
    if weight._dtype is not input._dtype:
        raise RuntimeError(f"prelu: Type promoting not supported: {input.dtype} and {weight.dtype}")
    if weight.ndim > 1:
        raise RuntimeError(
            f"prelu: the weight must be 0-d or 1-d, not of shape {list(weight.shape)}"
        )
    count = weight.numel()
    if count != 1 and (input.ndim < 2 or input.shape[1] != count):
        raise RuntimeError(
            f"prelu: {count} slopes don't match the channels of shape {list(input.shape)}"
        )
    shape = [count if dim == 1 else 1 for dim in range(input.ndim)]
    return pointwise(Prelu(), input, weight.reshape(shape))


@public
def rrelu(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    inplace: bool = False,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """``leaky_relu`` with slopes uniform in ``[lower, upper]`` in training, else their mean."""
    if not -math.inf < lower <= upper < math.inf:
        raise RuntimeError(
            f"rrelu needs finite bounds with lower <= upper, got {lower} and {upper}"
        )
    if not training or not input._dtype.is_floating_point or input.is_meta:
        return leaky_relu(input, (lower + upper) / 2, inplace)
    leaks = input <= 0
    drawn = input.new_empty(int(leaks.sum()), dtype=float64).uniform_(
        lower, upper, generator=generator
    )
    slopes = input.new_ones(input.shape)
    slopes[leaks] = drawn.to(input._dtype)
    return input.mul_(slopes) if inplace else input * slopes


@public
def rrelu_(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    generator: Generator | None = None,
) -> Tensor:
    """Like ``rrelu``, but overwrites its input and returns it."""
    return rrelu(input, lower, upper, training, True, generator=generator)


class Threshold(Activation):
    threshold: Number
    value: Number
    accepts = REAL_NUMBERS

    def compute(self, x: Array) -> Array:
        return np.where(x <= self.threshold, self.value, x)

    def chain(self, x: Array, grad: Array) -> Array:
        return np.where(x <= self.threshold, 0, grad)


@public
def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    """``input`` where it is above ``threshold``, and ``value`` elsewhere."""
    op = Threshold(fill_number(threshold, input._dtype), fill_number(value, input._dtype))
    return activate(op, input, inplace)


@public
def threshold_(input: Tensor, threshold: float, value: float) -> Tensor:
    """Like ``threshold``, but overwrites its input and returns it."""
    return _threshold(input, threshold, value, True)


_threshold = threshold  # the argument of that name hides it
