"""The QR factorisation."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, namespace
from ..._dispatch import Batch, Gradients, OpNode, Tensor, bind_several, public
from ..forms import deliver_all
from ..shaping.cat import cat
from .checks import Outs, check_matrix
from .decomposition import Decomposition
from .results.qr import QRFactors
from .solve_triangular import solve_triangular


class QR(Decomposition):
    mode: str

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_matrix("linalg.qr", a)
        *batch, m, n = a.shape
        k = m if self.mode == "complete" else min(m, n)
        return a.like((0,) if self.mode == "r" else (*batch, m, k)), a.like((*batch, k, n))

    def factorize(self, a: Array) -> tuple[Array, ...]:
        xp = namespace(a)
        factors = xp.linalg.qr(a, self.mode)
        return (xp.empty(0, a.dtype), factors) if self.mode == "r" else tuple(factors)

    def vjp(self, node: OpNode, grad_q: Tensor | None, grad_r: Tensor | None) -> Gradients:
        q, r = node.result(0), node.result(1)
        k, n = r.shape[-2:]
        if self.mode == "r" or k > n:
            raise RuntimeError(
                f"linalg.qr: with mode={self.mode!r}, a matrix of shape {list(node.input_shape())} "
                "is not differentiable; use mode='reduced'"
            )
        grad_q = q.new_zeros(q.shape) if grad_q is None else grad_q
        grad_r = r.new_zeros(r.shape) if grad_r is None else grad_r
        # Columns past the square are just q.mH times those of the input.
        square, grad_extra = r[..., :k], grad_r[..., k:]
        if n > k:
            grad_q = grad_q + q @ (r[..., k:] @ grad_extra.mH)
        inner = grad_r[..., :k] @ square.mH - q.mH @ grad_q
        inner = inner.triu(1) + inner.triu(1).mH + inner.diagonal(0, -2, -1).real.diag_embed()
        grad = solve_triangular(square.mH, grad_q + q @ inner, upper=False, left=False)
        return cat([grad, q @ grad_extra], -1) if n > k else grad

    def batch(self, batch: Batch) -> Any:
        q, r = bind_several(self, batch.whole())
        return q.expand(batch.size, 0) if self.mode == "r" else q, r


@public
def qr(A: Tensor, mode: str = "reduced", *, out: Outs = None) -> QRFactors:
    """Factors A as ``Q @ R``, with orthonormal columns in Q and an upper triangular R.

    Args:
        A: Matrices of m rows and n columns, ``(*, m, n)``.
        mode: Q has ``min(m, n)`` columns if ``"reduced"``, m if ``"complete"``, and is left empty
            if ``"r"``.

    Example:
        >>> Q, R = torch.linalg.qr(torch.eye(5, 3))
        >>> Q.shape, R.shape
        (torch.Size([5, 3]), torch.Size([3, 3]))
    """
    if mode not in ("reduced", "complete", "r"):
        raise RuntimeError(f"linalg.qr: mode must be 'reduced', 'complete' or 'r', not {mode!r}")
    return deliver_all(QRFactors(*bind_several(QR(mode), A)), out)
