"""Triangular systems."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.linalg import triangular
from ..forms import deliver, deliver_all
from .checks import Outs, check_system
from .results.triangular_solve import TriangularResult

if TYPE_CHECKING:
    from ..._tensor import Tensor


class SolveTriangular(Op):
    saves = (0,)
    saves_result = True

    def __init__(self, upper: bool, unit: bool) -> None:
        self.upper, self.unit = upper, unit

    def forward(self, a: Array, b: Array) -> Array:
        return triangular.solve_triangular(a, b, self.upper, self.unit)

    def backward(self, grad: Tensor) -> Gradients:
        grad_b = apply(SolveTriangular(not self.upper, self.unit), self.input().mH, grad)
        if self._edges[0] is None:
            return None, grad_b
        grad_a, skip = -grad_b @ self.result().mH, int(self.unit)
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
    """Solves ``input @ X = B``, or ``X @ input = B`` unless ``left``, by substitution.

    Only one triangle is read, and not even its diagonal if ``unitriangular``. A zero on the
    diagonal gives infinities or NaNs.
    """
    check_system("linalg.solve_triangular", input, B, left)
    if left:
        return deliver(apply(SolveTriangular(upper, unitriangular), input, B), out)
    return deliver(apply(SolveTriangular(not upper, unitriangular), input.mT, B.mT).mT, out)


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
    solution = apply(op, A.mT if transpose else A, input)
    return deliver_all(TriangularResult(solution, A.expand(*batch, -1, -1).clone()), out)
