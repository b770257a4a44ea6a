"""The gradient of the cross-entropy with class indices."""

from __future__ import annotations

from typing import Any

from ..._core import Array, Spec, namespace
from ..._dispatch import Fused, Kernel, Tensor
from ..._dispatch.primitive import marked
from ..._kernels import widening
from ..._kernels.channels import channels_last
from ..._kernels.reference.loss import cross_entropy_backward
from ..precision import widened


class CrossEntropyBackward(Fused):
    """After the smoothing come the by-products of ``CrossEntropy``."""

    widens = False
    launches_once = True

    def infer(self, grad: Spec, x: Spec, *others: Any) -> Spec:
        return x.like()

    def kernel(self, *operands: Any) -> Kernel:
        return marked(self.forward, numbers_vary=False)

    def forward(
        self, grad: Array, x: Array, weight: Array | None, smoothing: float, *saved: Array
    ) -> Any:
        xp, (classes, kept, statistics, divisor) = namespace(x), saved
        given = class_rows(x), classes, kept, widening.widened(weight), smoothing, statistics
        rows = cross_entropy_backward(*given, grad.reshape(-1) if grad.ndim else grad, divisor)
        if x.ndim > 2:
            return xp.moveaxis(rows.reshape(len(x), *x.shape[2:], x.shape[1]), -1, 1)
        return rows if x.ndim == 2 else rows[0]

    def decompose(
        self, grad: Tensor, x: Tensor, weight: Tensor | None, smoothing: float, *saved: Tensor
    ) -> Tensor:
        classes, kept, _, divisor = saved
        moved = widened(x.movedim(1, -1) if x.ndim > 1 else x)
        rows = moved.reshape(-1, moved.shape[-1])
        # The loss of a row is -sum(wanted * log_softmax(row)).
        wanted = rows.new_zeros(rows.shape).scatter(1, classes[:, None], 1 - smoothing)
        wanted = (wanted + smoothing / rows.shape[1]) * (1 if weight is None else weight)
        scale = widened(grad).reshape(-1, 1) / (1 if divisor is None else divisor)
        slopes = rows.softmax(1) * wanted.sum(1, True) - wanted
        grad_x = (scale.where(kept[:, None], 0) * slopes).view(moved.shape)
        return grad_x.movedim(-1, 1) if x.ndim > 1 else grad_x


def class_rows(x: Array) -> Array:
    """The logits as a matrix, with a row for each loss."""
    if x.ndim > 2:
        return channels_last(x).reshape(-1, x.shape[1])
    return x if x.ndim == 2 else x[None]
