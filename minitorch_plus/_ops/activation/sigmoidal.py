"""Activations that level off on both sides."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, bind, public
from ..forms import in_place_by_out
from ..pointwise.pointwise import INEXACT, pointwise
from ..pointwise.triple_product import TripleProduct
from .activation import Activation
from .activation_backward import ActivationBackward


def logistic(x: Array) -> Array:
    """The sigmoid of an array."""
    return 1 / (1 + np.exp(-x))


class Sigmoid(Activation):
    compute = staticmethod(logistic)
    accepts = INEXACT
    to_float = saves_result = True
    saves = ()

    def chain(self, y: Array, grad: Array) -> Array:
        return grad * (1 - y) * y

    def curvature(self, y: Tensor) -> Tensor:
        return 1 - 2 * y


@public
def sigmoid(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The logistic function, :math:`1 / (1 + e^{-x})`, which turns a logit into a probability.

    Example:
        >>> torch.sigmoid(torch.tensor([-2.0, 0.0, 2.0]))
        tensor([0.1192, 0.5000, 0.8808])
    """
    return pointwise(Sigmoid(), input, out=out)


class Tanh(Activation):
    compute = np.tanh
    accepts = INEXACT
    to_float = saves_result = True
    saves = ()

    def chain(self, y: Array, grad: Array) -> Array:
        return grad * (1 - y * y)

    def curvature(self, y: Tensor) -> Tensor:
        return -2 * y

    def bend(self, y: Tensor, a: Tensor, b: Tensor) -> Tensor:
        return super().bend(y, a, b) if y.is_complex() else bind(TripleProduct(-2.0), a, b, y)


@public
def tanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic tangent, :math:`(e^x - e^{-x}) / (e^x + e^{-x})`, between -1 and 1.

    Example:
        >>> torch.tanh(torch.tensor([-2.0, 0.0, 2.0]))
        tensor([-0.9640,  0.0000,  0.9640])
    """
    return pointwise(Tanh(), input, out=out)


@public
def tanh_backward(grad_output: Tensor, output: Tensor) -> Tensor:
    """The gradient of the input of ``tanh``, given its result and the gradient of that."""
    return pointwise(ActivationBackward(Tanh()), output.conj(), grad_output)


@public
def softsign(input: Tensor) -> Tensor:
    """``input / (1 + abs(input))``."""
    return input / (input.abs() + 1)


sigmoid_ = in_place_by_out(sigmoid)
tanh_ = in_place_by_out(tanh)
