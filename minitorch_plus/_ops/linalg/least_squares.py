"""Systems with too many equations, or too few."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, public
from ..._kernels.reference.linalg import spectral
from ..forms import deliver_all
from .checks import (
    Outs,
    check_matrix,
    check_system,
    diagonal_shape,
    is_vector_case,
    solution_spec,
    stacked_systems,
)
from .decomposition import Decomposition
from .lin_alg_error import LinAlgError
from .pseudoinverse import default_rtol, pinv
from .results.lstsq import LeastSquaresResult

DRIVERS = ("gels", "gelsy", "gelsd", "gelss")


class LeastSquares(Decomposition):
    rtol: float
    function = "linalg.lstsq"
    saves = (0, 1)
    by_products = 2
    batch = stacked_systems

    def infer(self, a: Spec, b: Spec) -> tuple[Spec, ...]:
        values = a.like(diagonal_shape(a), a.dtype.to_real())
        return solution_spec(a, b), a.like(a.shape[:-2], dtypes.int64), values

    def factorize(self, a: Array, b: Array) -> tuple[Array, Array, Array]:
        return spectral.least_squares(a, b, self.rtol)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        a, b, x = node.input(0), node.input(1), node.result()
        p = pinv(a, self.rtol)
        grad_b = p.mH @ grad
        if not node.needs(0):
            return None, grad_b
        residual, unreached = b - a @ x, grad - a.mH @ grad_b
        return residual @ (p @ grad_b).mH + (p.mH @ x) @ unreached.mH - grad_b @ x.mH, grad_b


@public
def lstsq(
    input: Tensor,
    b: Tensor,
    rcond: float | None = None,
    *,
    driver: str | None = None,
    out: Outs = None,
) -> LeastSquaresResult:
    """The shortest X among those that bring ``input @ X`` closest to ``b``.

    Args:
        input: Matrices of m rows and n columns.
        b: Vectors or matrices of m rows.
        rcond: Singular values up to this fraction of the largest count as zero. By default it is
            the dtype's epsilon times ``max(m, n)``.
        driver: Which results are filled in; the rest are empty. ``"gelsy"``, the default, gives
            the rank. ``"gelsd"`` and ``"gelss"`` give the singular values too, and the squared
            residuals if m > n and every matrix has full rank. ``"gels"`` takes full rank for
            granted, so it has no use for ``rcond``, and gives only the residuals.
        out: Where to put the four results.

    Example:
        >>> torch.linalg.lstsq(torch.ones(3, 1), torch.tensor([1.0, 2.0, 6.0])).solution
        tensor([3.0000])
    """
    name, driver = "linalg.lstsq", "gelsy" if driver is None else driver.lower()
    check_matrix(name, input)
    if driver not in DRIVERS:
        raise RuntimeError(f"{name}: driver should be one of {DRIVERS}, not {driver!r}")
    vector = is_vector_case(input, b)
    if input.ndim - b.ndim not in (0, 1):
        raise RuntimeError(
            f"{name}: b must have as many dimensions as the input, or one fewer, but the shapes "
            f"are {list(input.shape)} and {list(b.shape)}"
        )
    b = b.unsqueeze(-1) if vector else b
    check_system(name, input, b, square=False)
    rows, columns = input.shape[-2:]
    if rcond is None or rcond < 0:
        rcond = default_rtol(input)
    X, rank, values = bind_several(LeastSquares(0 if driver == "gels" else rcond), input, b)

    has_residuals = driver != "gelsy" and bool((rank == min(rows, columns)).all())
    if driver == "gels" and not has_residuals:
        raise LinAlgError(f"{name}: 'gels' needs full rank, but found a rank of {int(rank.min())}")
    residuals = X.real.flatten()[:0].clone()  # even an empty one is part of the graph
    if rows > columns and has_residuals:
        errors = input @ X - b
        residuals = (errors * errors.conj()).real.sum(-2)
    result = LeastSquaresResult(
        X.squeeze(-1) if vector else X,
        residuals,
        rank.new_empty(0) if driver == "gels" else rank,
        values if driver in ("gelsd", "gelss") else values.new_empty(0),
    )
    return deliver_all(result, out)
