"""Bessel functions, and Airy's."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import bessel
from ..forms import in_place_by_out
from ..pointwise.pointwise import pointwise
from .special import Special, without_gradient


class I0(Special):
    function = staticmethod(partial(bessel.bessel_i, 0))

    def slope(self, x: Tensor) -> Tensor:
        return i1(x)


@public
def i0(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    return pointwise(I0(), input, out=out)


class I0e(Special):
    function = staticmethod(partial(bessel.scaled_bessel_i, 0))
    saves_result = True

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        x = node.input()
        return grad * (i1e(x) - x.sign() * node.result())


@public
def i0e(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``exp(-abs(input)) * i0(input)``, which does not overflow."""
    return pointwise(I0e(), input, out=out)


class I1(Special):
    function = staticmethod(partial(bessel.bessel_i, 1))

    def slope(self, x: Tensor) -> Tensor:
        safe = x.masked_fill(x == 0, 1)
        return (i0(safe) - i1(safe) / safe).masked_fill(x == 0, 0.5)


@public
def i1(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    return pointwise(I1(), input, out=out)


class I1e(Special):
    function = staticmethod(partial(bessel.scaled_bessel_i, 1))

    def slope(self, x: Tensor) -> Tensor:
        safe = x.masked_fill(x == 0, 1)
        value = i1e(safe)
        return (i0e(safe) - value * safe.sign() - value / safe).masked_fill(x == 0, 0.5)


@public
def i1e(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """``exp(-abs(input)) * i1(input)``, which does not overflow."""
    return pointwise(I1e(), input, out=out)


def _plain(
    name: str, kernel: Callable[..., Array], what: str, order: int | None = None
) -> Callable[..., Tensor]:
    if order is not None:
        kernel, what = partial(kernel, order), f"{what}, of order {order}"
    op = without_gradient(name, kernel, f"{what}. It has no gradient.")

    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        return pointwise(op(), input, out=out)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = op.__doc__
    return function


_J = "The Bessel function of the first kind"
_Y = "The Bessel function of the second kind"
_I = "The modified Bessel function of the first kind"
_K = "The modified Bessel function of the second kind"
_SCALED_K = "``exp(input)`` times the modified Bessel function of the second kind"

i0_ = in_place_by_out(i0)
bessel_j0 = _plain("bessel_j0", bessel.bessel_j, _J, 0)
bessel_j1 = _plain("bessel_j1", bessel.bessel_j, _J, 1)
bessel_y0 = _plain("bessel_y0", bessel.bessel_y, _Y, 0)
bessel_y1 = _plain("bessel_y1", bessel.bessel_y, _Y, 1)
modified_bessel_i0 = _plain("modified_bessel_i0", bessel.bessel_i, _I, 0)
modified_bessel_i1 = _plain("modified_bessel_i1", bessel.bessel_i, _I, 1)
modified_bessel_k0 = _plain("modified_bessel_k0", bessel.bessel_k, _K, 0)
modified_bessel_k1 = _plain("modified_bessel_k1", bessel.bessel_k, _K, 1)
scaled_modified_bessel_k0 = _plain(
    "scaled_modified_bessel_k0", bessel.scaled_bessel_k, _SCALED_K, 0
)
scaled_modified_bessel_k1 = _plain(
    "scaled_modified_bessel_k1", bessel.scaled_bessel_k, _SCALED_K, 1
)
spherical_bessel_j0 = _plain("spherical_bessel_j0", bessel.spherical_j0, "``sin(input) / input``")
airy_ai = _plain("airy_ai", bessel.airy_ai, "The Airy function Ai")
