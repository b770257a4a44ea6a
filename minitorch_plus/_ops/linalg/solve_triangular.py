"""Triangular systems."""

from __future__ import annotations

from ..._core import Array, Spec
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, public
from ..._kernels.reference.linalg import triangular
from ..forms import deliver, deliver_all
from .checks import Outs, check_system, solution_spec, stacked_systems
from .results.triangular_solve import TriangularResult


class SolveTriangular(Primitive):
    upper: bool
    unit: bool
    saves = (0,)
    saves_result = True
    batch = stacked_systems

    def infer(self, a: Spec, b: Spec) -> Spec:
        return solution_spec(a, b)

    def forward(self, a: Array, b: Array) -> Array:
        return triangular.solve_triangular(a, b, self.upper, self.unit)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        grad_b = bind(SolveTriangular(not self.upper, self.unit), node.input().mH, grad)
        if not node.needs(0):
            return None, grad_b
        grad_a, skip = -grad_b @ node.result().mH, int(self.unit)
        return grad_a.triu(skip) if self.upper else grad_a.tril(-skip), grad_b


@public
def solve_triangular(
    input: Tensor,
    B: Tensor,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """Solves ``input @ X = B`` for a triangular matrix, by substitution.

    A zero on the diagonal gives infinities or NaNs.

    Args:
        input: Square matrices, ``(*, n, n)``. Only one triangle is read.
        B: ``(*, n, k)``, as is the result. The batch dimensions broadcast.
        upper: Whether that is the upper triangle.
        left: If False, solves ``X @ input = B``, where ``B`` is ``(*, k, n)``.
        unitriangular: Takes the diagonal to be ones, without reading it.

    Example:
        >>> lower = torch.tensor([[2.0, 0.0], [1.0, 1.0]])
        >>> torch.linalg.solve_triangular(lower, torch.tensor([[2.0], [4.0]]), upper=False)
        tensor([[1.],
                [3.]])
    """
    check_system("linalg.solve_triangular", input, B, left)
    if left:
        return deliver(bind(SolveTriangular(upper, unitriangular), input, B), out)
    return deliver(bind(SolveTriangular(not upper, unitriangular), input.mT, B.mT).mT, out)


@public
def triangular_solve(
    input: Tensor,
    A: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    *,
    out: Outs = None,
) -> TriangularResult:
    """The older ``linalg.solve_triangular``: the right-hand side comes first."""
    batch = check_system("triangular_solve", A, input)
    op = SolveTriangular(upper != transpose, unitriangular)
    solution = bind(op, A.mT if transpose else A, input)
    return deliver_all(TriangularResult(solution, A.expand(*batch, -1, -1).clone()), out)
