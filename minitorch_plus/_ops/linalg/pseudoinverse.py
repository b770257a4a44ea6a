"""The pseudoinverse and the rank, which both drop the negligible singular values."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import Array
from ..._core.arrays import namespace
from ..._core.finfo import finfo
from ..._core.strides import broadcast_shape
from ..._dispatch import Gradients, is_tensor, public
from ..._dispatch.adapter import apply, wrap
from ..._kernels.reference.linalg import spectral
from ..forms import deliver
from .checks import check_matrix, check_square
from .decomposition import Decomposition
from .eigh import eigvalsh
from .svd import svdvals

if TYPE_CHECKING:
    from ..._tensor import Tensor


Tolerance: TypeAlias = "Tensor | float | None"


class Pseudoinverse(Decomposition):
    function = "linalg.pinv"
    saves = (0,)

    def __init__(self, atol: Array, rtol: Array, hermitian: bool) -> None:
        self.atol, self.rtol, self.hermitian = atol, rtol, hermitian

    def factorize(self, a: Array) -> Array:
        return spectral.pseudoinverse(a, self.atol, self.rtol, self.hermitian)

    def backward(self, grad: Tensor) -> Gradients:
        # The derivative at constant rank, grouped so that no product is long on both sides.
        a, p = self.input(), self.result()
        if wide := a.shape[-2] < a.shape[-1]:
            a, p, grad = a.mH, p.mH, grad.mH
        columns, rows = grad.mH @ (p @ p.mH), p.mH @ (p @ grad.mH)
        total = columns - a @ (p @ columns) + rows - rows @ (p @ a) - p.mH @ (grad @ p.mH)
        return total.mH if wide else total


def default_rtol(A: Tensor) -> float:
    """The relative size below which a singular value of A could be rounding error."""
    return finfo(A.dtype.to_real()).eps * max(A.shape[-2:])


def _tolerances(name: str, A: Tensor, atol: Any, rtol: Any, hermitian: bool) -> tuple[Array, Array]:
    (check_square if hermitian else check_matrix)(name, A)
    xp = namespace(A._raw)

    def as_array(given: Any) -> Array:
        array = xp.asarray(given._raw if is_tensor(given) else given)
        if array.dtype.kind == "c":
            raise RuntimeError(f"{name}: a tolerance of complex type is not supported: {given}")
        broadcast_shape(array.shape, A.shape[:-2])
        return array.astype("float64")

    atol = as_array(0 if atol is None else atol)
    return atol, xp.where(atol > 0, 0, default_rtol(A)) if rtol is None else as_array(rtol)


@public
def pinv(
    input: Tensor,
    rcond: Tolerance = None,
    hermitian: bool = False,
    *,
    atol: Tolerance = None,
    rtol: Tolerance = None,
    out: Tensor | None = None,
) -> Tensor:
    """The Moore-Penrose inverse, with the tolerances of ``matrix_rank``.

    ``rcond`` is the older name of ``rtol``.
    """
    if rcond is not None and (atol is not None or rtol is not None):
        raise TypeError("linalg.pinv: give either rcond, or atol and rtol, but not both")
    limits = _tolerances("linalg.pinv", input, atol, rtol if rcond is None else rcond, hermitian)
    return deliver(apply(Pseudoinverse(*limits, hermitian), input), out)


@public
def pinverse(input: Tensor, rcond: float = 1e-15) -> Tensor:
    """``linalg.pinv``, with a fixed default tolerance."""
    return pinv(input, rcond)


@public
def matrix_rank(
    input: Tensor,
    tol: Tolerance = None,
    hermitian: bool = False,
    *,
    atol: Tolerance = None,
    rtol: Tolerance = None,
    out: Tensor | None = None,
) -> Tensor:
    """How many singular values are above both ``atol`` and ``rtol`` times the largest.

    Args:
        input: The matrices.
        tol: The older way to give ``atol``, with an ``rtol`` of 0.
        hermitian: Read only the lower triangle, and use its eigenvalues.
        atol: By default 0.
        rtol: By default the dtype's epsilon times the longer side, or 0 if ``atol`` is positive.
        out: Where to put the result.
    """
    if tol is not None:
        if atol is not None or rtol is not None:
            raise TypeError("linalg.matrix_rank: give either tol, or atol and rtol, but not both")
        atol, rtol = tol, 0
    limits = _tolerances("linalg.matrix_rank", input, atol, rtol, hermitian)
    values = eigvalsh(input.detach()) if hermitian else svdvals(input.detach())
    return deliver(wrap(spectral.significant(values._raw, *limits), input.device).sum(-1), out)
