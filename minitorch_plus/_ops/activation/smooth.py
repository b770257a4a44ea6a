"""Rectifiers whose corner is rounded off by an exponential."""

from __future__ import annotations

import numpy as np

from ..._core import Array
from ..._dispatch import Tensor, public
from ..arguments import as_float
from ..pointwise.pointwise import pointwise
from .activation import Activation, activate
from .activation_backward import ActivationBackward
from .sigmoidal import logistic

# The constants at which SELU keeps a mean of 0 and a variance of 1 (Klambauer et al., 2017).
SELU_ALPHA = 1.6732632423543772
SELU_SCALE = 1.0507009873554805


class Elu(Activation):
    alpha: float
    scale: float = 1.0
    input_scale: float = 1.0

    def compute(self, x: Array) -> Array:
        return np.where(
            x <= 0, self.alpha * self.scale * np.expm1(x * self.input_scale), x * self.scale
        )

    def chain(self, x: Array, grad: Array) -> Array:
        below = self.alpha * self.scale * self.input_scale * np.exp(x * self.input_scale)
        return grad * np.where(x <= 0, below, self.scale)

    def curvature(self, x: Tensor) -> Tensor:
        growth = (x.clamp_max(0) * self.input_scale).exp()
        return (self.alpha * self.scale * self.input_scale**2 * growth).masked_fill(x >= 0, 0)


@public
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """``input`` where it is positive, and ``alpha * expm1(input)`` elsewhere.

    Args:
        alpha: How far below zero it levels off.

    Example:
        >>> F.elu(torch.tensor([-1.0, 2.0]))
        tensor([-0.6321,  2.0000])
    """
    return activate(Elu(as_float(alpha)), input, inplace)


@public
def elu_(input: Tensor, alpha: float = 1.0, scale: float = 1.0, input_scale: float = 1.0) -> Tensor:
    """``scale * elu(input)`` in place, with ``input_scale`` as a factor inside the exponential."""
    return activate(Elu(as_float(alpha), as_float(scale), as_float(input_scale)), input, True)


@public
def celu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """``input`` where it is positive, and ``alpha * expm1(input / alpha)`` elsewhere."""
    if alpha == 0:
        raise RuntimeError("ZeroDivisionError: alpha cannot be 0 for CELU")
    return activate(Elu(as_float(alpha), 1.0, 1 / as_float(alpha)), input, inplace)


@public
def celu_(input: Tensor, alpha: float = 1.0) -> Tensor:
    """Like ``celu``, but overwrites its input and returns it."""
    return celu(input, alpha, True)


@public
def selu(input: Tensor, inplace: bool = False) -> Tensor:
    """The self-normalising ``1.0507 * elu(input, alpha=1.6733)``."""
    return activate(Elu(SELU_ALPHA, SELU_SCALE), input, inplace)


@public
def selu_(input: Tensor) -> Tensor:
    """Like ``selu``, but overwrites its input and returns it."""
    return selu(input, True)


class Softplus(Activation):
    beta: float
    threshold: float

    def compute(self, x: Array) -> Array:
        scaled = x * self.beta
        return np.where(scaled > self.threshold, x, np.log1p(np.exp(scaled)) / self.beta)

    def chain(self, x: Array, grad: Array) -> Array:
        scaled = x * self.beta
        slope = np.exp(np.minimum(scaled, 0)) / (1 + np.exp(-np.abs(scaled)))  # keeps denormals
        return np.where(scaled > self.threshold, grad, grad * slope)

    def curvature(self, x: Tensor) -> Tensor:
        scaled = x * self.beta
        gate = scaled.sigmoid()
        return (self.beta * gate * (1 - gate)).where(scaled < self.threshold, 0)


@public
def softplus(
    input: Tensor, beta: float = 1.0, threshold: float = 20.0, *, out: Tensor | None = None
) -> Tensor:
    r"""A smooth ReLU, :math:`\log(1 + e^{\beta x}) / \beta`.

    Args:
        beta: How sharply the curve bends at zero.
        threshold: Where ``beta * input`` is above this, the result is the input itself.

    Example:
        >>> F.softplus(torch.tensor([-1.0, 0.0, 30.0]))
        tensor([ 0.3133,  0.6931, 30.0000])
    """
    return pointwise(Softplus(as_float(beta), as_float(threshold)), input, out=out)


@public
def softplus_backward(grad_output: Tensor, input: Tensor, beta: float, threshold: float) -> Tensor:
    """The gradient of the input of ``softplus``, given that of its result."""
    return pointwise(
        ActivationBackward(Softplus(as_float(beta), as_float(threshold))), input, grad_output
    )


class LogSigmoid(Activation):
    def compute(self, x: Array) -> Array:
        return np.minimum(x, 0) - np.log1p(np.exp(-np.abs(x)))

    def chain(self, x: Array, grad: Array) -> Array:
        return grad * logistic(-x)

    def curvature(self, x: Tensor) -> Tensor:
        return -x.sigmoid() * (-x).sigmoid()


@public
def logsigmoid(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r""":math:`\log\sigma(x) = -\log(1 + e^{-x})`, which stays finite for very negative inputs.

    Example:
        >>> F.logsigmoid(torch.tensor([-50.0, 0.0]))
        tensor([-50.0000,  -0.6931])
    """
    return pointwise(LogSigmoid(), input, out=out)
