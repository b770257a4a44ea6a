"""The LU factorisation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array, dtypes
from ..._dispatch import Gradients, public
from ..._dispatch.adapter import Op, apply_several, wrap
from ..._kernels.reference.linalg import lu as kernel
from ..arguments import require_tensor
from ..forms import deliver, deliver_all
from ..shaping.cat import cat
from .checks import Outs, check_info, check_matrix, check_system
from .identity import identity_like
from .results.lu import LUFactors
from .results.lu_factor import PackedLU
from .results.lu_factor_ex import PackedLUResult
from .solve_triangular import solve_triangular

if TYPE_CHECKING:
    from ..._tensor import Tensor


class LU(Op):
    saves_result = True

    def __init__(self, pivot: bool) -> None:
        self.pivot = pivot

    def forward(self, a: Array) -> tuple[Array, Array, Array]:
        return kernel.lu_factor(a, self.pivot)

    def backward(self, grad: Tensor) -> Gradients:
        packed, k = self.result(0), min(grad.shape[-2:])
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
        return _take_rows(whole, _row_order("lu", packed, self.result(1)).argsort(-1))


def _row_order(name: str, packed: Tensor, pivots: Tensor) -> Tensor:
    require_tensor(pivots, name, "pivots")
    rows, shape = packed.shape[-2], (*packed.shape[:-2], min(packed.shape[-2:]))
    if pivots.dtype is not dtypes.int32 or pivots.shape != shape:
        raise RuntimeError(
            f"{name}: Expected the pivots that lu_factor gives, torch.int32 of shape "
            f"{list(shape)}, but got {pivots.dtype} of shape {list(pivots.shape)}"
        )
    if (wrong := pivots[(pivots < 1) | (pivots > rows)]).numel():
        raise RuntimeError(f"{name}: pivots must be between 1 and {rows}, not {wrong[0].item()}")
    return wrap(kernel.row_order(pivots._raw, rows), pivots.device)


def _take_rows(matrix: Tensor, order: Tensor) -> Tensor:
    return matrix.gather(-2, order.unsqueeze(-1).expand(matrix.shape))


@public
def lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False, out: Outs = None
) -> PackedLUResult:
    """``lu_factor``, with the first zero pivot of each matrix in ``info`` instead of an error."""
    check_matrix("linalg.lu_factor", A)
    result = PackedLUResult(*apply_several(LU(pivot), A))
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
        P = identity_like(LU_data)[_row_order("lu_unpack", LU_data, LU_pivots)].mT.contiguous()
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
    order = _row_order("linalg.lu_solve", LU, pivots)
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
