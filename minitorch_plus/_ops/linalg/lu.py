"""The LU factorisation."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, bind_several, public, shifting
from ..._kernels.reference.linalg import lu as kernel
from ..forms import deliver, deliver_all
from ..shaping.cat import cat
from .checks import Outs, check_info, check_matrix, check_system, diagonal_shape, info_spec
from .identity import identity_like
from .results.lu import LUFactors
from .results.lu_factor import PackedLU
from .results.lu_factor_ex import PackedLUResult
from .row_order import RowOrder
from .solve_triangular import solve_triangular


class LU(Primitive):
    pivot: bool
    saves_result = True
    batch = shifting()

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_matrix("linalg.lu_factor", a)
        return a.like(), a.like(diagonal_shape(a), dtypes.int32), info_spec(a)

    def forward(self, a: Array) -> tuple[Array, Array, Array]:
        return kernel.lu_factor(a, self.pivot)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        packed, k = node.result(0), min(grad.shape[-2:])
        square = packed[..., :k, :k].mH
        lower, upper = square.triu(1) + identity_like(square), square.tril()  # as adjoints
        # Rows or columns past the square come from it by substitution.
        beside = solve_triangular(lower, grad[..., :k, k:], upper=True)
        below = solve_triangular(upper, grad[..., k:, :k], upper=False, left=False)
        grad_lower = grad[..., :k, :k] - beside @ packed[..., :k, k:].mH
        grad_upper = grad[..., :k, :k] - packed[..., k:, :k].mH @ below
        core = (lower @ grad_lower).tril(-1) + (grad_upper @ upper).triu()
        core = solve_triangular(lower, core, upper=True)
        core = solve_triangular(upper, core, upper=False, left=False)
        whole = cat([core, below], -2) if below.shape[-2] else cat([core, beside], -1)
        return _take_rows(whole, bind(RowOrder("lu"), packed, node.result(1)).argsort(-1))


def _take_rows(matrix: Tensor, order: Tensor) -> Tensor:
    return matrix.gather(-2, order.unsqueeze(-1).expand(matrix.shape))


@public
def lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False, out: Outs = None
) -> PackedLUResult:
    """``lu_factor``, with the first zero pivot of each matrix in ``info`` instead of an error."""
    result = PackedLUResult(*bind_several(LU(pivot), A))
    if check_errors:
        check_info("linalg.lu_factor", result.info)
    return deliver_all(result, out)


@public
def lu_factor(A: Tensor, *, pivot: bool = True, out: Outs = None) -> PackedLU:
    """The factors of ``lu`` in the compact form that ``lu_solve`` takes.

    Step i exchanged row i with row ``pivots[i] - 1``.

    Raises:
        LinAlgError: If a pivot is zero.
    """
    return deliver_all(PackedLU(*lu_factor_ex(A, pivot=pivot, check_errors=True)[:2]), out)


@public
def lu_unpack(
    LU_data: Tensor,
    LU_pivots: Tensor,
    unpack_data: bool = True,
    unpack_pivots: bool = True,
    *,
    out: Outs = None,
) -> LUFactors:
    """The matrices P, L and U from what ``lu_factor`` gave. Those not asked for are empty."""
    check_matrix("lu_unpack", LU_data)
    P, L, U = (LU_data.new_empty(0) for _ in range(3))
    if unpack_pivots:
        P = identity_like(LU_data)[bind(RowOrder("lu_unpack"), LU_data, LU_pivots)].mT.contiguous()
    if unpack_data:
        k = min(LU_data.shape[-2:])
        L = LU_data[..., :k].tril(-1) + identity_like(LU_data, None, k)
        U = LU_data[..., :k, :].triu()
    return deliver_all(LUFactors(P, L, U), out)


@public
def lu(A: Tensor, *, pivot: bool = True, out: Outs = None) -> LUFactors:
    """Factors A as ``P @ L @ U``. Without ``pivot``, no rows are exchanged and P is empty."""
    packed, pivots, _ = lu_factor_ex(A, pivot=pivot)
    return lu_unpack(packed, pivots, True, pivot, out=out)


@public
def lu_solve(
    LU: Tensor,
    pivots: Tensor,
    B: Tensor,
    *,
    left: bool = True,
    adjoint: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """Solves ``A @ X = B``, or ``X @ A = B`` unless ``left``, from ``lu_factor(A)``.

    With ``adjoint``, ``A.mH`` takes the place of A.
    """
    batch = check_system("linalg.lu_solve", LU, B, left)
    order = bind(RowOrder("linalg.lu_solve"), LU, pivots)
    X = (B if left else B.mH).expand(*batch, -1, -1)
    if adjoint == left:
        X = solve_triangular(LU.mH, X, upper=False)
        X = _take_rows(
            solve_triangular(LU.mH, X, upper=True, unitriangular=True), order.argsort(-1)
        )
    else:
        X = solve_triangular(LU, _take_rows(X, order), upper=False, unitriangular=True)
        X = solve_triangular(LU, X, upper=True)
    return deliver(X if left else X.mH.contiguous(), out)
