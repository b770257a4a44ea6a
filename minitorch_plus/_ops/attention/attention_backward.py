"""The gradients of softmax attention."""

from __future__ import annotations

import math
from typing import Any

from ..._core import Array, Spec, dtypes
from ..._dispatch import Fused, Tensor
from ..._kernels.reference import attention as kernels
from .operands import repeat_heads


class AttentionBackward(Fused):
    """Its operands are the arrays of ``attention_gradients``."""

    boost: float
    scale: float
    causal: bool
    wants_mask: bool = False
    widens = False
    launches_once = True

    def infer(self, grad: Spec, grad_logsumexp: Spec, q: Spec, k: Spec, v: Spec, *rest: Any) -> Any:
        if self.wants_mask:  # whose gradient is as large as the scores in any case
            return NotImplemented
        return q.copied(), k.copied(), v.copied()  # so the views that made heads undo with no copy

    def forward(self, *arrays: Array) -> Any:
        arguments: list[Any] = [*arrays, self.boost, self.scale, self.causal]
        return kernels.attention_gradients(*arguments)

    def decompose(self, grad: Tensor, grad_logsumexp: Tensor, *saved: Any) -> Any:
        q, k, v, _, _, mask, keep = saved
        kind, heads, groups = q._dtype, q.shape[1], k.shape[1]
        grad, q, k, v = (repeat_heads(x.to(kind._wide), heads) for x in (grad, q, k, v))
        weights = _weights(q @ k.transpose(2, 3) * self.scale, mask, self.causal)
        factor = 1 if keep is None else keep.to(q._dtype) * self.boost
        grad_weights = grad @ v.transpose(2, 3) * factor
        mean = (grad_weights * weights).sum(-1) - grad_logsumexp
        grad_scores = weights * (grad_weights - mean.unsqueeze(-1))
        grads = [
            grad_scores @ k * self.scale,
            grad_scores.transpose(2, 3) @ q * self.scale,
            (weights * factor).transpose(2, 3) @ grad,
        ]
        if groups != heads:
            grads[1:] = (x.unflatten(1, (groups, heads // groups)).sum(2) for x in grads[1:])
        rounded = tuple(x.to(kind) for x in grads)
        return (*rounded, grad_scores) if self.wants_mask else rounded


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
