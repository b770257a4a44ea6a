"""Orthogonal matrices kept as products of reflections."""

from __future__ import annotations

from ..._core import Array, Spec, namespace
from ..._dispatch import Primitive, Tensor, bind_several, public, shifting
from ..forms import deliver, deliver_all
from .checks import Outs, check_matrix, diagonal_shape
from .identity import identity_like
from .results.geqrf import Reflectors
from .solve_triangular import solve_triangular


class Reflections(Primitive):
    batch = shifting()

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_matrix("geqrf", a)
        return a.like(), a.like(diagonal_shape(a))

    def forward(self, a: Array) -> tuple[Array, Array]:
        packed, tau = namespace(a).linalg.qr(a, "raw")
        return packed.swapaxes(-1, -2), tau


@public
def geqrf(input: Tensor, *, out: Outs = None) -> Reflectors:
    """A QR factorisation whose Q stays in the form that ``orgqr`` and ``ormqr`` take.

    It has no derivative.
    """
    return deliver_all(Reflectors(*bind_several(Reflections(), input)), out)


def _check(name: str, packed: Tensor, tau: Tensor) -> None:
    check_matrix(name, packed)
    if (
        not tau.ndim
        or tau.shape[:-1] != packed.shape[:-2]
        or tau.shape[-1] > min(packed.shape[-2:])
    ):
        raise RuntimeError(
            f"{name}: tau must have the input's batch dimensions and at most one weight for each "
            f"diagonal element, but the shapes are {list(packed.shape)} and {list(tau.shape)}"
        )
    if tau.dtype is not packed.dtype:
        raise RuntimeError(f"{name}: tau has dtype {tau.dtype}, but the input has {packed.dtype}")


def _reflect(packed: Tensor, tau: Tensor, other: Tensor, adjoint: bool) -> Tensor:
    """Applies all the reflections at once, as ``I - V @ T @ V.mH`` with a triangular T."""
    k = tau.shape[-1]
    v = packed[..., :k].tril(-1) + identity_like(packed, None, k)
    weights, overlaps = (tau.conj() if adjoint else tau).unsqueeze(-1), v.mH @ v
    amounts = solve_triangular(
        weights * overlaps, weights * (v.mH @ other), upper=not adjoint, unitriangular=True
    )
    return other - v @ amounts


@public
def householder_product(input: Tensor, tau: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The first columns of the product of the reflections ``I - tau[i] * outer(v, v.conj())``.

    The i-th v is column i of ``input`` below the diagonal, after zeros and a one.
    """
    _check("linalg.householder_product", input, tau)
    rows, columns = input.shape[-2:]
    if rows < columns:
        raise RuntimeError(
            f"linalg.householder_product: fewer rows ({rows}) than columns ({columns})"
        )
    return deliver(_reflect(input, tau, identity_like(input, rows, columns), False), out)


@public
def orgqr(input: Tensor, input2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The same as ``linalg.householder_product``.

    Example:
        >>> torch.orgqr(*torch.geqrf(torch.eye(3)[:, :2])).shape
        torch.Size([3, 2])
    """
    return householder_product(input, input2, out=out)


@public
def ormqr(
    input: Tensor,
    input2: Tensor,
    input3: Tensor,
    left: bool = True,
    transpose: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Multiplies ``input3`` by the Q that ``geqrf`` gave as ``input`` and ``input2``.

    Q stands on the left if ``left``, and is replaced by its adjoint if ``transpose``.
    """
    _check("ormqr", input, input2)
    check_matrix("ormqr", input3)
    other = input3 if left else input3.mH
    if other.shape[:-1] != input.shape[:-1] or other.dtype is not input.dtype:
        raise RuntimeError(
            f"ormqr: reflections of shape {list(input.shape)} ({input.dtype}) don't fit a matrix "
            f"of shape {list(input3.shape)} ({input3.dtype}) with left={left}"
        )
    product = _reflect(input, input2, other, transpose == left)
    return deliver(product if left else product.mH, out)
