"""Circular and hyperbolic functions, and their inverses. ``tanh`` is with the activations."""

from __future__ import annotations

import math

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..forms import in_place_by_out
from .analytic import Analytic
from .pointwise import REAL, Pointwise, pointwise


class Sin(Analytic):
    compute = np.sin

    def slope(self, x: Tensor) -> Tensor:
        return x.cos()


@public
def sin(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The sine of angles in radians.

    Example:
        >>> torch.tensor([0.0, 1.0, torch.pi / 2]).sin()
        tensor([0.0000, 0.8415, 1.0000])
    """
    return pointwise(Sin(), input, out=out)


class Cos(Analytic):
    compute = np.cos

    def slope(self, x: Tensor) -> Tensor:
        return -x.sin()


@public
def cos(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The cosine of angles in radians.

    Example:
        >>> torch.tensor([0.0, 1.0, torch.pi]).cos()
        tensor([ 1.0000,  0.5403, -1.0000])
    """
    return pointwise(Cos(), input, out=out)


class Tan(Pointwise):
    compute = np.tan
    to_float = saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * (1 + node.result().square()).conj()


@public
def tan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The tangent of angles in radians.

    Example:
        >>> torch.tensor([0.0, 1.0]).tan()
        tensor([0.0000, 1.5574])
    """
    return pointwise(Tan(), input, out=out)


class Asin(Analytic):
    compute = np.arcsin

    def slope(self, x: Tensor) -> Tensor:
        return (1 - x * x).rsqrt()


@public
def asin(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse sine, in radians."""
    return pointwise(Asin(), input, out=out)


class Acos(Analytic):
    compute = np.arccos

    def slope(self, x: Tensor) -> Tensor:
        return -(1 - x * x).rsqrt()


@public
def acos(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The inverse cosine, in radians from 0 to :math:`\pi`. It is NaN outside -1 to 1.

    Example:
        >>> torch.tensor([0.0, -1.0]).acos()
        tensor([1.5708, 3.1416])
    """
    return pointwise(Acos(), input, out=out)


class Atan(Analytic):
    compute = np.arctan

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (1 + x * x)


@public
def atan(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The inverse tangent, in radians from :math:`-\pi / 2` to :math:`\pi / 2`.

    Example:
        >>> torch.tensor([0.0, 1.0]).atan()
        tensor([0.0000, 0.7854])
    """
    return pointwise(Atan(), input, out=out)


class Atan2(Pointwise):
    compute = np.arctan2
    accepts = REAL
    to_float = True
    saves = (0, 1)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        y, x = node.input(0), node.input(1)
        squared = x * x + y * y
        scaled = grad * squared.reciprocal().masked_fill(squared == 0, 0)
        return scaled * x if node.needs(0) else None, scaled * -y if node.needs(1) else None


@public
def atan2(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The angle from the x axis to the point with ``y = input`` and ``x = other``.

    It is in radians, from :math:`-\pi` to :math:`\pi`.

    Example:
        >>> torch.atan2(torch.tensor([1.0, 1.0]), torch.tensor([1.0, -1.0]))
        tensor([0.7854, 2.3562])
    """
    return pointwise(Atan2(), input, other, out=out)


class Sinh(Analytic):
    compute = np.sinh

    def slope(self, x: Tensor) -> Tensor:
        return x.cosh()


@public
def sinh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic sine."""
    return pointwise(Sinh(), input, out=out)


class Cosh(Analytic):
    compute = np.cosh

    def slope(self, x: Tensor) -> Tensor:
        return x.sinh()


@public
def cosh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic cosine."""
    return pointwise(Cosh(), input, out=out)


class Asinh(Analytic):
    compute = np.arcsinh

    def slope(self, x: Tensor) -> Tensor:
        return (x * x + 1).rsqrt()


@public
def asinh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic sine."""
    return pointwise(Asinh(), input, out=out)


class Acosh(Analytic):
    compute = np.arccosh

    def slope(self, x: Tensor) -> Tensor:
        # One root of the product would be on the wrong branch in half of the complex plane.
        return (x + 1).rsqrt() * (x - 1).rsqrt() if x.is_complex() else (x * x - 1).rsqrt()


@public
def acosh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    return pointwise(Acosh(), input, out=out)


class Atanh(Analytic):
    compute = np.arctanh

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (1 - x * x)


@public
def atanh(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    return pointwise(Atanh(), input, out=out)


class Sinc(Analytic):
    def compute(self, x: Array) -> Array:
        angle = math.pi * x
        return np.where(x == 0, 1, np.sin(angle) / angle)

    def slope(self, x: Tensor) -> Tensor:
        safe = x.masked_fill(x == 0, 1)
        return (((math.pi * safe).cos() - safe.sinc()) / safe).where(x != 0, -(math.pi**2) / 3 * x)


@public
def sinc(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r""":math:`\sin(\pi x) / (\pi x)`, and 1 at zero."""
    return pointwise(Sinc(), input, out=out)


class Deg2Rad(Pointwise):
    accepts = REAL
    to_float = True
    factor = math.pi / 180

    def compute(self, x: Array) -> Array:
        return x * self.factor

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad * self.factor


@public
def deg2rad(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Degrees to radians."""
    return pointwise(Deg2Rad(), input, out=out)


class Rad2Deg(Deg2Rad):
    factor = 180 / math.pi


@public
def rad2deg(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Radians to degrees."""
    return pointwise(Rad2Deg(), input, out=out)


sin_ = in_place_by_out(sin)
cos_ = in_place_by_out(cos)
tan_ = in_place_by_out(tan)
sinh_ = in_place_by_out(sinh)
cosh_ = in_place_by_out(cosh)
sinc_ = in_place_by_out(sinc)
deg2rad_ = in_place_by_out(deg2rad)
rad2deg_ = in_place_by_out(rad2deg)
asin_ = arcsin_ = in_place_by_out(asin)
arcsin = asin
acos_ = arccos_ = in_place_by_out(acos)
arccos = acos
atan_ = arctan_ = in_place_by_out(atan)
arctan = atan
atan2_ = arctan2_ = in_place_by_out(atan2)
arctan2 = atan2
asinh_ = arcsinh_ = in_place_by_out(asinh)
arcsinh = asinh
acosh_ = arccosh_ = in_place_by_out(acosh)
arccosh = acosh
atanh_ = arctanh_ = in_place_by_out(atanh)
arctanh = atanh
