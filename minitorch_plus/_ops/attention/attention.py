"""Softmax attention as one op, whose memory is linear in the length of the sequences."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ..._core import Array, dtypes
from ..._dispatch import ALL, Gradients
from ..._dispatch.adapter import Op
from ..._kernels.reference import attention as kernels

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Attention(Op):
    """From ``(q, k, v, mask, keep)``, as the kernels take them, to ``(out, logsumexp)``."""

    saves = ALL
    saves_result = True

    def __init__(self, boost: float, scale: float, causal: bool, follows_query: bool) -> None:
        self.settings = boost, scale, causal
        self.follows_strides = follows_query

    def forward(self, q: Array, k: Array, v: Array, mask: Array, keep: Array) -> Any:
        return kernels.attention(q, k, v, mask, keep, *self.settings)

    def fused_backward(self, grad: Array, grad_logsumexp: Array) -> Any:
        if self.needs(3):  # the mask's gradient is as large as the scores in any case
            return NotImplemented
        q, k, v, mask, keep = map(self.input_array, range(5))
        out, logsumexp = self.result(0)._raw, self.result(1)._raw
        return kernels.attention_gradients(
            grad, grad_logsumexp, q, k, v, out, logsumexp, mask, keep, *self.settings
        )

    def backward(self, grad: Tensor, grad_logsumexp: Tensor) -> Gradients:
        q, k, v, mask, keep = map(self.input, range(5))
        boost, scale, causal = self.settings
        weights = _weights(q @ k.transpose(2, 3) * scale, mask, causal)
        factor = 1 if keep is None else keep.to(q._dtype) * boost
        grad_weights = grad @ v.transpose(2, 3) * factor
        mean = (grad_weights * weights).sum(-1) - grad_logsumexp
        grad_scores = weights * (grad_weights - mean.unsqueeze(-1))
        return (
            grad_scores @ k * scale,
            grad_scores.transpose(2, 3) @ q * scale,
            (weights * factor).transpose(2, 3) @ grad,
            grad_scores,
        )


def _weights(scores: Tensor, mask: Tensor | None, causal: bool) -> Tensor:
    """The whole matrix of weights, with zeros in a row that has no key to attend to."""
    if mask is not None:
        scores = (
            scores.masked_fill(~mask, -math.inf) if mask._dtype is dtypes.bool_ else scores + mask
        )
    if causal:
        future = scores.new_ones(scores.shape[2:], dtype=dtypes.bool_).triu(1)
        scores = scores.masked_fill(future, -math.inf)
    blind = (scores == -math.inf).all(-1, keepdim=True)
    return scores.masked_fill(blind, 0).softmax(-1).masked_fill(blind, 0)
