"""Eigenvalues of any square matrix."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, public
from ..._kernels.reference.linalg import spectral
from ..forms import deliver, deliver_all
from .checks import Outs, check_square
from .decomposition import Decomposition, gaps, needs_vectors, off_diagonal
from .results.eig import Eigenpairs
from .solve import solve


class Eigen(Decomposition):
    vectors: bool
    function = "linalg.eig"

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        values = a.like(a.shape[:-1], a.dtype.to_complex())
        return (values, values.like(a.shape)) if self.vectors else (values,)

    def factorize(self, a: Array) -> tuple[Array, ...]:
        return spectral.eig(a, self.vectors)

    def vjp(
        self, node: OpNode, grad_values: Tensor | None, grad_vectors: Tensor | None
    ) -> Gradients:
        v = node.result(1)
        core = v.new_zeros(v.shape) if grad_values is None else grad_values.diag_embed()
        if grad_vectors is not None:
            turn = v.mH @ grad_vectors
            along = turn.diagonal(0, -2, -1)
            self.check_phase_is_free(along)
            turn = turn - v.mH @ (v * along.real.unsqueeze(-2))  # the vectors keep their length
            core = core + off_diagonal(turn) / gaps(node.result(0)).conj()
        return solve(v.mH, core @ v.mH)


@public
def eig(input: Tensor, *, out: Outs = None) -> Eigenpairs:
    """The eigenvalues, in no set order, and eigenvectors of length 1. Both are always complex."""
    check_square("linalg.eig", input)
    return deliver_all(Eigenpairs(*bind_several(Eigen(True), input)), out)


@public
def eigvals(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The eigenvalues of ``eig`` alone."""
    check_square("linalg.eigvals", input)
    return deliver(bind_several(Eigen(needs_vectors(input)), input)[0], out)
