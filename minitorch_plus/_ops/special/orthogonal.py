"""Orthogonal polynomials."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ..._core import Array
from ..._dispatch import Tensor
from ..._kernels.reference import polynomials
from ..arguments import Operand
from ..pointwise.pointwise import pointwise
from .special import without_gradient


def _polynomial(name: str, kernel: Callable[..., Array], what: str) -> Callable[..., Tensor]:
    doc = f"{what} of degree ``n`` at ``x``; 0 for a negative degree. It has no gradient."
    op = without_gradient(name, kernel, doc)

    def function(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
        return pointwise(op(), x, n, out=out)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = doc
    return function


def _chebyshev(kind: str, shifted: bool = False) -> Callable[..., Tensor]:
    name = f"{'shifted_' * shifted}chebyshev_polynomial_{kind}"
    what = f"The {'shifted ' * shifted}Chebyshev polynomial {kind.upper()}"
    return _polynomial(name, partial(polynomials.chebyshev, kind, shifted), what)


chebyshev_polynomial_t = _chebyshev("t")
chebyshev_polynomial_u = _chebyshev("u")
chebyshev_polynomial_v = _chebyshev("v")
chebyshev_polynomial_w = _chebyshev("w")
shifted_chebyshev_polynomial_t = _chebyshev("t", shifted=True)
shifted_chebyshev_polynomial_u = _chebyshev("u", shifted=True)
shifted_chebyshev_polynomial_v = _chebyshev("v", shifted=True)
shifted_chebyshev_polynomial_w = _chebyshev("w", shifted=True)
hermite_polynomial_h = _polynomial(
    "hermite_polynomial_h", partial(polynomials.hermite, 2), "The physicists' Hermite polynomial"
)
hermite_polynomial_he = _polynomial(
    "hermite_polynomial_he", partial(polynomials.hermite, 1), "The probabilists' Hermite polynomial"
)
laguerre_polynomial_l = _polynomial(
    "laguerre_polynomial_l", polynomials.laguerre, "The Laguerre polynomial"
)
legendre_polynomial_p = _polynomial(
    "legendre_polynomial_p", polynomials.legendre, "The Legendre polynomial"
)
