"""Randomised approximations of the leading singular vectors."""

from __future__ import annotations

from ..._dispatch import Tensor, is_sparse, public
from ..random.factories import randn
from .checks import check_matrix
from .identity import identity_like
from .qr import qr
from .svd import svd


def _times(A: Tensor, M: Tensor | None, X: Tensor, adjoint: bool) -> Tensor:
    """``(A - M) @ X``, or the same of the adjoint, without making a sparse A dense."""
    product = ((A.t() if is_sparse(A) else A.mH) if adjoint else A) @ X
    return product if M is None else product - (M.mH if adjoint else M) @ X


@public
def svd_lowrank(
    A: Tensor, q: int | None = 6, niter: int | None = 2, M: Tensor | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """U, S and V of rank ``q``, such that ``U @ diag(S) @ V.mH`` is close to ``A - M``.

    It finds the range of A from random vectors, sharpened by ``niter`` rounds of power iteration.
    Choose ``q`` a little above the rank that you need.
    """
    check_matrix("svd_lowrank", A)
    M = None if M is None else M.expand(A.shape)
    wide = A.shape[-2] < A.shape[-1]
    probes = randn(min(A.shape[-2:]), 6 if q is None else q, dtype=A.dtype, device=A.device)
    basis = qr(_times(A, M, probes, wide)).Q
    for _ in range(2 if niter is None else niter):
        basis = qr(_times(A, M, qr(_times(A, M, basis, not wide)).Q, wide)).Q
    u, s, vh = svd(_times(A, M, basis, not wide).mH, full_matrices=False)
    return (vh.mH, s, basis @ u) if wide else (basis @ u, s, vh.mH)


@public
def pca_lowrank(
    A: Tensor, q: int | None = None, center: bool = True, niter: int = 2
) -> tuple[Tensor, Tensor, Tensor]:
    """``svd_lowrank`` of samples in rows, less their mean: V holds the principal directions."""
    check_matrix("pca_lowrank", A)
    most = min(A.shape[-2:])
    q = min(6, most) if q is None else q
    if not 0 <= q <= most or niter < 0:
        raise ValueError(f"pca_lowrank: Expected 0 <= q <= {most} and niter >= 0, not {q}, {niter}")
    if center and is_sparse(A):
        weights = identity_like(A, 1).expand(A.shape[0], 1) / A.shape[0]
        return svd_lowrank(A, q, niter, (A.t() @ weights).mT)
    return svd_lowrank(A - A.mean(-2, True) if center else A, q, niter)
