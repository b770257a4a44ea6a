"""The singular value decomposition."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, public
from ..._kernels.reference.linalg import spectral
from ..forms import deliver, deliver_all
from .checks import Outs, check_matrix, diagonal_shape
from .decomposition import Decomposition, gaps, needs_vectors, off_diagonal
from .results.svd import SVDFactors


class SVD(Decomposition):
    full: bool
    vectors: bool = True
    function = "linalg.svd"

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        *batch, m, n = a.shape
        s = a.like(diagonal_shape(a), a.dtype.to_real())
        left, right = (m, n) if self.full else (min(m, n),) * 2
        return (a.like((*batch, m, left)), s, a.like((*batch, right, n))) if self.vectors else (s,)

    def factorize(self, a: Array) -> tuple[Array, ...]:
        return spectral.svd(a, self.full, self.vectors)

    def vjp(
        self, node: OpNode, grad_u: Tensor | None, grad_s: Tensor | None, grad_vh: Tensor | None
    ) -> Gradients:
        s = node.result(1)
        k, across, down = s.shape[-1], s.unsqueeze(-2), s.unsqueeze(-1)
        u, vh = node.result(0)[..., :k], node.result(2)[..., :k, :]
        if grad_u is None and grad_vh is None:
            return None if grad_s is None else (u * grad_s.unsqueeze(-2)) @ vh
        grad_u = u.new_zeros(u.shape) if grad_u is None else grad_u[..., :k]
        grad_vh = vh.new_zeros(vh.shape) if grad_vh is None else grad_vh[..., :k, :]

        # How the vectors turn within the space that they span...
        left, right = u.mH @ grad_u, vh @ grad_vh.mH
        self.check_phase_is_free((left + right).diagonal(0, -2, -1))
        turn = (left - left.mH) * across + down * (right - right.mH)
        core = off_diagonal(turn) / gaps(s * s)
        if grad_s is not None:
            core = core + grad_s.diag_embed()
        if u.is_complex():  # the two sides share a turn of the phase
            core = core + (0.5j * (left - right).diagonal(0, -2, -1).imag / s).diag_embed()
        # ...and how those of the longer side leave it.
        if vh.shape[-1] > k:
            return u @ (core @ vh + (grad_vh - right.mH @ vh) / down)
        if u.shape[-2] > k:
            return (u @ core + (grad_u - u @ left) / across) @ vh
        return u @ core @ vh


def _check(name: str, A: Tensor, driver: str | None) -> None:
    check_matrix(name, A)
    if driver is not None:
        raise RuntimeError(f"{name}: driver={driver!r} names a cuSOLVER routine; leave it as None")


@public
def svd(
    A: Tensor, full_matrices: bool = True, *, driver: str | None = None, out: Outs = None
) -> SVDFactors:
    """Factors A as ``U @ diag(S) @ Vh``, with orthonormal U and Vh and descending S.

    Gradients through U and Vh are finite only while the singular values are distinct.

    Args:
        A: Matrices, ``(*, m, n)``.
        full_matrices: Makes U and Vh square. Their extra vectors have no gradient.
        driver: Must be None.

    Returns:
        ``U``, ``S`` and ``Vh``. With ``k = min(m, n)``, ``S`` is ``(*, k)``; without
        ``full_matrices``, ``U`` is ``(*, m, k)`` and ``Vh`` is ``(*, k, n)``.

    Example:
        >>> U, S, Vh = torch.linalg.svd(torch.tensor([[0.0, 2.5], [3.5, 0.0], [0.0, 0.0]]))
        >>> U.shape, S
        (torch.Size([3, 3]), tensor([3.5000, 2.5000]))
    """
    _check("linalg.svd", A, driver)
    return deliver_all(SVDFactors(*bind_several(SVD(full_matrices), A)), out)


@public
def svdvals(A: Tensor, *, driver: str | None = None, out: Tensor | None = None) -> Tensor:
    """The singular values, from the largest down."""
    _check("linalg.svdvals", A, driver)
    vectors = needs_vectors(A)
    return deliver(bind_several(SVD(False, vectors), A)[int(vectors)], out)
