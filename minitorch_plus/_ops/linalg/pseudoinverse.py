"""The pseudoinverse and the rank, which both drop the negligible singular values."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ..._core import Array, Spec, dtypes
from ..._core.finfo import finfo
from ..._core.strides import broadcast_shape
from ..._dispatch import Batch, Gradients, OpNode, Tensor, bind, is_tensor, public
from ..._kernels.reference.linalg import spectral
from ..creation.from_data import as_tensor
from ..forms import deliver
from .checks import check_matrix, check_square
from .decomposition import Decomposition
from .eigh import eigvalsh
from .svd import svdvals

Tolerance: TypeAlias = "Tensor | float | None"


class Pseudoinverse(Decomposition):
    hermitian: bool
    function = "linalg.pinv"
    saves = (0,)

    def infer(self, a: Spec, atol: Spec, rtol: Spec) -> Spec:
        batch = broadcast_shape(a.shape[:-2], atol.shape, rtol.shape)
        return a.like((*batch, a.shape[-1], a.shape[-2]))

    def factorize(self, a: Array, atol: Array, rtol: Array) -> Array:
        return spectral.pseudoinverse(a, atol, rtol, self.hermitian)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        # The derivative at constant rank, grouped so that no product is long on both sides.
        a, p = node.input(), node.result()
        if wide := a.shape[-2] < a.shape[-1]:
            a, p, grad = a.mH, p.mH, grad.mH
        columns, rows = grad.mH @ (p @ p.mH), p.mH @ (p @ grad.mH)
        total = columns - a @ (p @ columns) + rows - rows @ (p @ a) - p.mH @ (grad @ p.mH)
        return total.mH if wide else total

    def batch(self, batch: Batch) -> Tensor:
        ndim = batch.result.ndim
        return bind(self, *map(batch.aligned, range(3), (ndim, ndim - 2, ndim - 2)))


def default_rtol(A: Tensor) -> float:
    """The relative size below which a singular value of A could be rounding error."""
    return finfo(A.dtype.to_real()).eps * max(A.shape[-2:])


def _tolerances(name: str, A: Tensor, atol: Any, rtol: Any, hermitian: bool) -> list[Tensor]:
    (check_square if hermitian else check_matrix)(name, A)

    def checked(given: Any) -> Tensor:
        if given.is_complex() if is_tensor(given) else np.iscomplexobj(given):
            raise RuntimeError(f"{name}: a tolerance of complex type is not supported: {given}")
        limit = as_tensor(given, dtypes.float64, A.device).detach()
        broadcast_shape(limit.shape, A.shape[:-2])
        return limit

    atol = checked(0 if atol is None else atol)
    return [atol, (atol <= 0).double() * default_rtol(A) if rtol is None else checked(rtol)]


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
    return deliver(bind(Pseudoinverse(hermitian), input, *limits), out)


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
    atol, rtol = _tolerances("linalg.matrix_rank", input, atol, rtol, hermitian)
    sizes = (eigvalsh(input.detach()).abs() if hermitian else svdvals(input.detach())).double()
    largest = sizes.amax(-1) if sizes.shape[-1] else sizes.sum(-1)
    return deliver((sizes > atol.maximum(rtol * largest)[..., None]).sum(-1), out)
