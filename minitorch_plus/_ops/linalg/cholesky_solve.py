"""Systems whose Cholesky factor is known."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply, wrap
from ..._kernels.reference.linalg.stacks import adjoint, diagonal, first_true
from ..._kernels.reference.linalg.triangular import solve_triangular
from ..forms import deliver
from .checks import check_info, check_square, check_system
from .identity import identity_like

if TYPE_CHECKING:
    from ..._tensor import Tensor


class CholeskySolve(Op):
    saves = (1,)
    saves_result = True

    def forward(self, b: Array, lower: Array) -> Array:
        return solve_triangular(adjoint(lower), solve_triangular(lower, b, False), True)

    def backward(self, grad: Tensor) -> Gradients:
        lower = self.input(1)
        grad_b = apply(CholeskySolve(), grad, lower)
        if self._edges[1] is None:
            return grad_b
        outer = grad_b @ self.result().mH
        return grad_b, -(outer + outer.mH) @ lower


@public
def cholesky_solve(
    input: Tensor, input2: Tensor, upper: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Solves ``A @ X = input``, where ``input2`` is the Cholesky factor of A."""
    check_system("cholesky_solve", input2, input)
    return deliver(apply(CholeskySolve(), input, input2.mH if upper else input2), out)


@public
def cholesky_inverse(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is given."""
    check_square("cholesky_inverse", input)
    check_info("cholesky_inverse", wrap(first_true(diagonal(input._raw) == 0), input.device))
    return cholesky_solve(identity_like(input), input, upper, out=out)
