"""Systems whose Cholesky factor is known."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public
from ..._kernels.reference.linalg.stacks import adjoint, diagonal, first_true
from ..._kernels.reference.linalg.triangular import solve_triangular
from ..forms import deliver
from ..value_check import check_values
from .checks import check_square, check_system, raise_for_info, solution_spec, stacked_systems
from .identity import identity_like


class CholeskySolve(Primitive):
    saves = (1,)
    saves_result = True
    batch = stacked_systems

    def infer(self, b: Spec, lower: Spec) -> Spec:
        return solution_spec(lower, b)

    def forward(self, b: Array, lower: Array) -> Array:
        return solve_triangular(adjoint(lower), solve_triangular(lower, b, False), True)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        lower = node.input(1)
        grad_b = bind(CholeskySolve(), grad, lower)
        if not node.needs(1):
            return grad_b
        outer = grad_b @ node.result().mH
        return grad_b, -(outer + outer.mH) @ lower


@public
def cholesky_solve(
    input: Tensor, input2: Tensor, upper: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Solves ``A @ X = input``, where ``input2`` is the Cholesky factor of A."""
    check_system("cholesky_solve", input2, input)
    return deliver(bind(CholeskySolve(), input, input2.mH if upper else input2), out)


def _check_diagonal(factor: Array) -> None:
    raise_for_info("cholesky_inverse", first_true(diagonal(factor) == 0))


@public
def cholesky_inverse(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is given."""
    check_square("cholesky_inverse", input)
    check_values(_check_diagonal, input)
    return cholesky_solve(identity_like(input), input, upper, out=out)
