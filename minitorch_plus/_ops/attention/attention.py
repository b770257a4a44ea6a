"""Softmax attention as one op, whose memory is linear in the length of the sequences."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec
from ..._dispatch import ALL, Batch, Gradients, OpNode, Primitive, Tensor, bind, bind_several
from ..._kernels.reference import attention as kernels
from .attention_backward import AttentionBackward


class Attention(Primitive):
    """From ``(q, k, v, mask, keep)``, as the kernels take them, to ``(out, logsumexp)``."""

    boost: float
    scale: float
    causal: bool
    follows_query: bool
    saves = ALL
    saves_result = True
    widens = False
    launches_once = True

    def infer(self, q: Spec, k: Spec, v: Spec, mask: Spec | None, keep: Spec | None) -> Any:
        rows = q.shape[:3]
        out = q.copied() if self.follows_query else q.like((*rows, v.shape[3]))
        return out, q.like(rows, q.dtype._wide)

    def forward(self, q: Array, k: Array, v: Array, mask: Array, keep: Array) -> Any:
        return kernels.attention(q, k, v, mask, keep, self.boost, self.scale, self.causal)

    def vjp(self, node: OpNode, *grads: Tensor) -> Gradients:
        q, k, v, mask, keep = map(node.input, range(5))
        op = AttentionBackward(self.boost, self.scale, self.causal, node.needs(3))
        return bind_several(op, *grads, q, k, v, node.result(0), node.result(1), mask, keep)

    def batch(self, batch: Batch) -> Any:
        count = batch.specs[0].shape[0]  # over which a mask may broadcast
        given = [
            x if x is None else x.expand(-1, count, -1, -1, -1).flatten(0, 1)
            for x in batch.wholes()
        ]
        return bind(self, *given)
