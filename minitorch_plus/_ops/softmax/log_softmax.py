"""Turns scores into log-probabilities."""

from __future__ import annotations

from ..._core import Array
from ..._core.dtypes import DTypeLike
from ..._dispatch import Gradients, OpNode, Tensor, bind, public
from ..._kernels.reference import softmax as kernels
from ..forms import deliver
from ..precision import require_floating
from ..reduction.scan import Scan, scan
from .softmax_backward import SoftmaxBackward


class LogSoftmax(Scan):
    saves_result = launches_once = True

    def forward(self, x: Array) -> Array:
        return kernels.log_softmax(x, self.axis) if x.size else x

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(SoftmaxBackward(self.axis, True), grad, node.result())


@public
def log_softmax(
    input: Tensor, dim: int, dtype: DTypeLike | None = None, *, out: Tensor | None = None
) -> Tensor:
    """The logarithm of ``softmax``, which stays accurate where that would round to zero."""
    scores = input if dtype is None else input.to(dtype=dtype)
    require_floating(scores, "log_softmax")
    return deliver(scan(LogSoftmax, scores, dim), out)
