"""The logarithm of the determinant, which neither overflows nor underflows."""

from __future__ import annotations

import math

from ..._core import Array, Spec, namespace
from ..._dispatch import Gradients, OpNode, Tensor, bind_several, public
from ..forms import deliver_all
from .checks import Outs, check_square
from .decomposition import Decomposition
from .inverse import inv_ex
from .results.slogdet import SignAndLog


class LogDeterminant(Decomposition):
    saves = (0,)

    def infer(self, a: Spec) -> tuple[Spec, ...]:
        check_square("linalg.slogdet", a)
        return a.like(a.shape[:-2]), a.like(a.shape[:-2], a.dtype.to_real())

    def factorize(self, a: Array) -> tuple[Array, ...]:
        return tuple(namespace(a).linalg.slogdet(a))

    def vjp(self, node: OpNode, grad_sign: Tensor | None, grad_log: Tensor | None) -> Gradients:
        sign = node.result(0)
        weight = sign.new_zeros(sign.shape) if grad_log is None else grad_log
        if grad_sign is not None and sign.is_complex():
            weight = weight + 1j * (grad_sign * sign.conj()).imag
        return weight[..., None, None] * inv_ex(node.input()).inverse.mH


@public
def slogdet(A: Tensor, *, out: Outs = None) -> SignAndLog:
    """The determinant's sign (or phase) and the log of its size; 0 and ``-inf`` if singular."""
    return deliver_all(SignAndLog(*bind_several(LogDeterminant(), A)), out)


@public
def logdet(input: Tensor) -> Tensor:
    """The logarithm of the determinant; NaN where a real one is negative.

    Args:
        input: Square matrices, ``(*, n, n)``. The result is ``(*)``.

    Example:
        >>> torch.logdet(torch.tensor([[2.0, 0.0], [0.0, 5.0]]))
        tensor(2.3026)
    """
    sign, size = slogdet(input)
    return size + sign.log() if input.is_complex() else size.masked_fill(sign < 0, math.nan)
