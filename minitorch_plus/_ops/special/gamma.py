"""The gamma function's logarithm and derivatives, the incomplete gamma functions, and zeta."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from ...core.arrays import Array
from ...core.dtypes import bool_
from ...engine.op import Gradients
from ...kernels.reference import gamma_function
from ...kernels.reference.incomplete_gamma import incomplete_gamma
from ..arguments import as_int, require_tensor, tensor_function
from ..forms import deliver, in_place
from ..pointwise.pointwise import FLOATS, pointwise
from ..pointwise.signatures import binary, unary
from .special import Special

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Lgamma(Special):
    r""":math:`\log |\Gamma(x)|`."""

    kernel = staticmethod(gamma_function.lgamma)

    def slope(self, x: Tensor) -> Tensor:
        return digamma(x)


class Digamma(Special):
    """The derivative of ``lgamma``."""

    kernel = staticmethod(gamma_function.digamma)

    def slope(self, x: Tensor) -> Tensor:
        return polygamma(1, x)


class Polygamma(Special):
    def __init__(self, order: int) -> None:
        self.order = order
        self.kernel = partial(gamma_function.polygamma, order)

    def slope(self, x: Tensor) -> Tensor:
        return polygamma(self.order + 1, x)


def polygamma(n: int, input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The ``n``-th derivative of ``digamma``."""
    require_tensor(input, "polygamma")
    if (order := as_int(n, "n")) < 0:
        raise RuntimeError(f"polygamma(n, x) does not support negative n, got {n}")
    return pointwise(Polygamma(order) if order else Digamma(), input, out=out)


def polygamma_method(input: Tensor, n: int) -> Tensor:
    """The ``n``-th derivative of ``digamma``."""
    return polygamma(n, input)


def polygamma_(input: Tensor, n: int) -> Tensor:
    """Like ``polygamma``, but overwrites its input and returns it."""
    return polygamma(n, input, out=input)


@tensor_function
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
    r"""The regularised lower incomplete gamma function, of ``a = input`` and ``x = other``.

    It is :math:`\int_0^x t^{a-1} e^{-t} dt / \Gamma(a)`. Only ``other`` has a gradient.
    """

    accepts = FLOATS
    to_float = upper = False
    saves = (0, 1)

    def kernel(self, a: Array, x: Array) -> Array:
        return incomplete_gamma(self.upper, a, x)

    def backward(self, grad: Tensor) -> Gradients:
        if self.needs(0):
            raise NotImplementedError("the derivative for 'igamma: input' is not implemented")
        a, x = self.input(0), self.input(1)
        density = ((a - 1) * x.log() - x - lgamma(a)).exp()
        return None, (-grad if self.upper else grad) * density


class Igammac(Igamma):
    """``1 - igamma(input, other)``, accurate even where that is tiny."""

    upper = True


class Zeta(Special):
    r"""Hurwitz's :math:`\sum_{k \ge 0} (q + k)^{-s}`, of ``s = input`` and ``q = other``.

    Only ``other`` has a gradient.
    """

    kernel = staticmethod(gamma_function.zeta)
    saves = (0, 1)

    def backward(self, grad: Tensor) -> Gradients:
        if self.needs(0):
            raise NotImplementedError("the derivative for 'zeta: input' is not implemented")
        s = self.input(0)
        return None, grad * -s * zeta(s + 1, self.input(1))


mvlgamma_ = in_place(mvlgamma)
lgamma, lgamma_ = unary("lgamma", Lgamma)
digamma, digamma_ = unary("digamma", Digamma)
igamma, igamma_ = binary("igamma", Igamma, tensors=2)
igammac, igammac_ = binary("igammac", Igammac, tensors=2)
zeta = binary("zeta", Zeta)[0]
