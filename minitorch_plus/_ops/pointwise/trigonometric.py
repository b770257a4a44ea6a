"""Circular and hyperbolic functions, and their inverses. ``tanh`` is with the activations."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ...core.arrays import Array
from ...engine.op import Gradients
from .analytic import Analytic
from .pointwise import REAL, Pointwise
from .signatures import binary, unary

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Sin(Analytic):
    """The sine of angles in radians."""

    compute = np.sin

    def slope(self, x: Tensor) -> Tensor:
        return x.cos()


class Cos(Analytic):
    """The cosine of angles in radians."""

    compute = np.cos

    def slope(self, x: Tensor) -> Tensor:
        return -x.sin()


class Tan(Pointwise):
    """The tangent of angles in radians."""

    compute = np.tan
    to_float = saves_result = True

    def backward(self, grad: Tensor) -> Gradients:
        return grad * (1 + self.result().square()).conj()


class Asin(Analytic):
    """The inverse sine, in radians."""

    compute = np.arcsin

    def slope(self, x: Tensor) -> Tensor:
        return (1 - x * x).rsqrt()


class Acos(Analytic):
    """The inverse cosine, in radians."""

    compute = np.arccos

    def slope(self, x: Tensor) -> Tensor:
        return -(1 - x * x).rsqrt()


class Atan(Analytic):
    """The inverse tangent, in radians."""

    compute = np.arctan

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (1 + x * x)


class Atan2(Pointwise):
    """The angle from the x axis to the point with ``y = input`` and ``x = other``."""

    compute = np.arctan2
    accepts = REAL
    to_float = True
    saves = (0, 1)

    def backward(self, grad: Tensor) -> Gradients:
        y, x = self.input(0), self.input(1)
        squared = x * x + y * y
        scaled = grad * squared.reciprocal().masked_fill(squared == 0, 0)
        return scaled * x if self.needs(0) else None, scaled * -y if self.needs(1) else None


class Sinh(Analytic):
    """The hyperbolic sine."""

    compute = np.sinh

    def slope(self, x: Tensor) -> Tensor:
        return x.cosh()


class Cosh(Analytic):
    """The hyperbolic cosine."""

    compute = np.cosh

    def slope(self, x: Tensor) -> Tensor:
        return x.sinh()


class Asinh(Analytic):
    """The inverse hyperbolic sine."""

    compute = np.arcsinh

    def slope(self, x: Tensor) -> Tensor:
        return (x * x + 1).rsqrt()


class Acosh(Analytic):
    """The inverse hyperbolic cosine."""

    compute = np.arccosh

    def slope(self, x: Tensor) -> Tensor:
        # One root of the product would be on the wrong branch in half of the complex plane.
        return (x + 1).rsqrt() * (x - 1).rsqrt() if x.is_complex() else (x * x - 1).rsqrt()


class Atanh(Analytic):
    """The inverse hyperbolic tangent."""

    compute = np.arctanh

    def slope(self, x: Tensor) -> Tensor:
        return 1 / (1 - x * x)


class Sinc(Analytic):
    r""":math:`\sin(\pi x) / (\pi x)`, and 1 at zero."""

    def compute(self, x: Array) -> Array:
        angle = math.pi * x
        return np.where(x == 0, 1, np.sin(angle) / angle)

    def slope(self, x: Tensor) -> Tensor:
        safe = x.masked_fill(x == 0, 1)
        return (((math.pi * safe).cos() - safe.sinc()) / safe).where(x != 0, -(math.pi**2) / 3 * x)


class Deg2Rad(Pointwise):
    """Degrees to radians."""

    accepts = REAL
    to_float = True
    factor = math.pi / 180

    def compute(self, x: Array) -> Array:
        return x * self.factor

    def backward(self, grad: Tensor) -> Gradients:
        return grad * self.factor


class Rad2Deg(Deg2Rad):
    """Radians to degrees."""

    factor = 180 / math.pi


sin, sin_ = unary("sin", Sin)
cos, cos_ = unary("cos", Cos)
tan, tan_ = unary("tan", Tan)
sinh, sinh_ = unary("sinh", Sinh)
cosh, cosh_ = unary("cosh", Cosh)
sinc, sinc_ = unary("sinc", Sinc)
deg2rad, deg2rad_ = unary("deg2rad", Deg2Rad)
rad2deg, rad2deg_ = unary("rad2deg", Rad2Deg)
asin, asin_ = arcsin, arcsin_ = unary("asin", Asin)
acos, acos_ = arccos, arccos_ = unary("acos", Acos)
atan, atan_ = arctan, arctan_ = unary("atan", Atan)
atan2, atan2_ = arctan2, arctan2_ = binary("atan2", Atan2, tensors=2)
asinh, asinh_ = arcsinh, arcsinh_ = unary("asinh", Asinh)
acosh, acosh_ = arccosh, arccosh_ = unary("acosh", Acosh)
atanh, atanh_ = arctanh, arctanh_ = unary("atanh", Atanh)
