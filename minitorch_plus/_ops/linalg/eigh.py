"""Eigenvalues of Hermitian matrices."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, public
from ..._kernels.reference.linalg import spectral
from ..forms import deliver, deliver_all
from .checks import Outs, check_square
from .decomposition import Decomposition, gaps, needs_vectors, off_diagonal
from .results.eig import Eigenpairs


class HermitianEigen(Decomposition):
    triangle: str
    vectors: bool
    function = "linalg.eigh"

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        values = a.like(a.shape[:-1], a.dtype.to_real())
        return (values, a.like()) if self.vectors else (values,)

    def factorize(self, a: Array) -> tuple[Array, ...]:
        return spectral.eigh(a, self.triangle, self.vectors)

    def jvp(self, node: OpNode, tangent: Tensor) -> tuple[Tensor, Tensor]:
        v = node.result(1)
        turn = v.mH @ tangent @ v
        return turn.diagonal(0, -2, -1).real, v @ (off_diagonal(turn) / gaps(node.result(0)))

    def vjp(
        self, node: OpNode, grad_values: Tensor | None, grad_vectors: Tensor | None
    ) -> Gradients:
        v = node.result(1)
        if grad_vectors is None:
            return None if grad_values is None else (v * grad_values.unsqueeze(-2)) @ v.mH
        turn = v.mH @ grad_vectors
        self.check_phase_is_free(turn.diagonal(0, -2, -1))
        core = off_diagonal(turn - turn.mH) / (2 * gaps(node.result(0)))
        return v @ (core if grad_values is None else core + grad_values.diag_embed()) @ v.mH


def _triangle(name: str, input: Tensor, UPLO: str) -> str:
    check_square(name, input)
    if UPLO not in ("L", "U", "l", "u"):
        raise RuntimeError(f"{name}: Expected UPLO argument to be 'L' or 'U', but got {UPLO!r}")
    return UPLO.upper()


@public
def eigh(input: Tensor, UPLO: str = "L", *, out: Outs = None) -> Eigenpairs:
    """The ascending eigenvalues, and orthonormal eigenvectors, of a Hermitian matrix.

    Gradients through the vectors are finite only while the eigenvalues are distinct.

    Args:
        input: Matrices, ``(*, n, n)``.
        UPLO: Which triangle to read: the lower, ``"L"``, or the upper, ``"U"``.

    Returns:
        ``eigenvalues``, of shape ``(*, n)``, and ``eigenvectors``, as the columns of ``(*, n, n)``.

    Example:
        >>> torch.linalg.eigh(torch.tensor([[2.0, 0.5], [0.5, 2.0]])).eigenvalues
        tensor([1.5000, 2.5000])
    """
    op = HermitianEigen(_triangle("linalg.eigh", input, UPLO), True)
    return deliver_all(Eigenpairs(*bind_several(op, input)), out)


@public
def eigvalsh(input: Tensor, UPLO: str = "L", *, out: Tensor | None = None) -> Tensor:
    """The eigenvalues of ``eigh`` alone.

    Example:
        >>> torch.linalg.eigvalsh(torch.tensor([[2.0, 1.0], [1.0, 2.0]]))
        tensor([1., 3.])
    """
    op = HermitianEigen(_triangle("linalg.eigvalsh", input, UPLO), needs_vectors(input))
    return deliver(bind_several(op, input)[0], out)
