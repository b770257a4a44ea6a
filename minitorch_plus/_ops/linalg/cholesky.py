"""The Cholesky factorisation."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind_several, public, shifting
from ..._kernels.reference.linalg import cholesky as kernel
from ..forms import deliver, deliver_all
from .checks import Outs, check_info, check_square, info_spec
from .results.cholesky_ex import CholeskyResult
from .solve_triangular import solve_triangular

NOT_POSITIVE = (
    "The factorization could not be completed because the input is not positive-definite "
    "(the leading minor of order {} is not positive-definite)."
)


class Cholesky(Primitive):
    saves_result = True
    batch = shifting()

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        return a.like(), info_spec(a)

    def forward(self, a: Array) -> tuple[Array, Array]:
        return kernel.cholesky(a)

    def jvp(self, node: OpNode, tangent: Tensor) -> Tensor:
        factor = node.result()
        inner = solve_triangular(factor, tangent, upper=False)
        inner = solve_triangular(factor.mH, inner, upper=True, left=False)
        return factor @ (inner.tril() - inner.diagonal(0, -2, -1).diag_embed() / 2)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        factor = node.result()
        inner = (factor.mH @ grad).tril()
        inner = solve_triangular(factor.mH, (inner + inner.tril(-1).mH) / 2, upper=True)
        return solve_triangular(factor, inner, upper=False, left=False)


@public
def cholesky_ex(
    input: Tensor, *, upper: bool = False, check_errors: bool = False, out: Outs = None
) -> CholeskyResult:
    """``cholesky``, with the first leading minor that fails in ``info`` instead of an error."""
    check_square("linalg.cholesky", input)
    factor, info = bind_several(Cholesky(), input.mH if upper else input)
    if check_errors:
        check_info("linalg.cholesky", info, NOT_POSITIVE)
    return deliver_all(CholeskyResult(factor.mH if upper else factor, info), out)


@public
def cholesky(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The lower triangle L with ``L @ L.mH == input``, or ``L.mH`` if ``upper``.

    Args:
        input: Hermitian, positive-definite matrices, ``(*, n, n)``. Only the triangle that is asked
            for is read.
        upper: Gives the upper factor.

    Raises:
        LinAlgError: If the input is not positive-definite.

    Example:
        >>> torch.linalg.cholesky(torch.tensor([[4.0, 2.0], [2.0, 10.0]]))
        tensor([[2., 0.],
                [1., 3.]])
    """
    return deliver(cholesky_ex(input, upper=upper, check_errors=True).L, out)
