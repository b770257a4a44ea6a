"""The gamma function's logarithm and derivatives, the incomplete gamma functions, and zeta."""

from __future__ import annotations

import math

from ..._core import Array
from ..._core.dtypes import bool_
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import gamma_function
from ..._kernels.reference.incomplete_gamma import incomplete_gamma
from ..arguments import Operand, as_int
from ..forms import deliver, in_place, in_place_by_out
from ..pointwise.pointwise import FLOATS, pointwise
from .special import Special


class Lgamma(Special):
    function = staticmethod(gamma_function.lgamma)

    def slope(self, x: Tensor) -> Tensor:
        return digamma(x)


@public
def lgamma(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    r""":math:`\log |\Gamma(x)|`, which for a whole number :math:`n` is :math:`\log (n - 1)!`.

    Example:
        >>> torch.tensor([3.0, 4.0]).lgamma()
        tensor([0.6931, 1.7918])
    """
    return pointwise(Lgamma(), input, out=out)


class Digamma(Special):
    function = staticmethod(gamma_function.digamma)

    def slope(self, x: Tensor) -> Tensor:
        return polygamma(1, x)


@public
def digamma(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The derivative of ``lgamma``."""
    return pointwise(Digamma(), input, out=out)


class Polygamma(Special):
    order: int

    def function(self, x: Array) -> Array:
        return gamma_function.polygamma(self.order, x)

    def slope(self, x: Tensor) -> Tensor:
        return polygamma(self.order + 1, x)


@public
def polygamma(n: int, input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The ``n``-th derivative of ``digamma``."""
    if (order := as_int(n, "n")) < 0:
        raise RuntimeError(f"polygamma(n, x) does not support negative n, got {n}")
    return pointwise(Polygamma(order) if order else Digamma(), input, out=out)


def polygamma_method(input: Tensor, n: int) -> Tensor:
    """The ``n``-th derivative of ``digamma``."""
    return polygamma(n, input)


def polygamma_(input: Tensor, n: int) -> Tensor:
    """Like ``polygamma``, but overwrites its input and returns it."""
    return polygamma(n, input, out=input)


@public
def mvlgamma(input: Tensor, p: int, *, out: Tensor | None = None) -> Tensor:
    """The logarithm of the gamma function in ``p`` dimensions, for inputs above ``(p - 1) / 2``."""
    if as_int(p, "p") < 1:
        raise RuntimeError(f"p has to be greater than or equal to 1, not {p}")
    if input._dtype is bool_:
        raise RuntimeError("mvlgamma: the input tensor may not be a boolean tensor")
    offsets = input.new_tensor(range(p)) / 2
    total = lgamma(input.unsqueeze(-1) - offsets).sum(-1)
    return deliver(total + p * (p - 1) / 4 * math.log(math.pi), out)


class Igamma(Special):
    accepts = FLOATS
    to_float = upper = False
    saves = (0, 1)

    def function(self, a: Array, x: Array) -> Array:
        return incomplete_gamma(self.upper, a, x)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if node.needs(0):
            raise NotImplementedError("the derivative for 'igamma: input' is not implemented")
        a, x = node.input(0), node.input(1)
        density = ((a - 1) * x.log() - x - lgamma(a)).exp()
        return None, (-grad if self.upper else grad) * density


@public
def igamma(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    r"""The regularised lower incomplete gamma function, of ``a = input`` and ``x = other``.

    It is :math:`\int_0^x t^{a-1} e^{-t} dt / \Gamma(a)`. Only ``other`` has a gradient.
    """
    return pointwise(Igamma(), input, other, out=out)


class Igammac(Igamma):
    upper = True


@public
def igammac(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``1 - igamma(input, other)``, accurate even where that is tiny."""
    return pointwise(Igammac(), input, other, out=out)


class Zeta(Special):
    function = staticmethod(gamma_function.zeta)
    saves = (0, 1)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if node.needs(0):
            raise NotImplementedError("the derivative for 'zeta: input' is not implemented")
        s = node.input(0)
        return None, grad * -s * zeta(s + 1, node.input(1))


@public
def zeta(input: Operand, other: Operand, *, out: Tensor | None = None) -> Tensor:
    r"""Hurwitz's :math:`\sum_{k \ge 0} (q + k)^{-s}`, of ``s = input`` and ``q = other``.

    Only ``other`` has a gradient.
    """
    return pointwise(Zeta(), input, other, out=out)


mvlgamma_ = in_place(mvlgamma)
lgamma_ = in_place_by_out(lgamma)
digamma_ = in_place_by_out(digamma)
igamma_ = in_place_by_out(igamma)
igammac_ = in_place_by_out(igammac)
