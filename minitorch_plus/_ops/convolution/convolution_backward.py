"""The gradients of a convolution, in one op so that its passes share their preparation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._core import Array, Spec
from ..._dispatch import Fused, Kernel, Tensor, bind
from ..._dispatch.primitive import marked
from ..._kernels.channels import channels_first, channels_last
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.summation import sum_axes

if TYPE_CHECKING:
    from .convolution_pass import Convolution


class ConvolutionBackward(Fused):
    """Takes the gradient and, for each of the two operands, the other one, or None to skip it."""

    convolution: Convolution
    wants_bias: bool
    widens_on_gpu = property(lambda self: self.convolution.plan is not None)

    def _passes(self, grad: Any, others: Sequence[Any]) -> list[Any]:
        return [
            None if other is None else self.convolution.gradient_pass(index, grad, other)
            for index, other in enumerate(others)
        ]

    def infer(self, grad: Spec, *others: Spec | None) -> Any:
        if grad.dtype.is_complex:
            return NotImplemented
        grads = [p and p[0].infer(*p[1:], None) for p in self._passes(grad, others)]
        return *grads, grad.like(grad.shape[1:2]) if self.wants_bias else None

    def kernel(self, grad: Spec, *others: Spec | None) -> Kernel:
        once = all(p[0].is_scriptable(grad) for p in self._passes(grad, others) if p)
        widens = not self.convolution.reads_halves(grad)
        return marked(self.forward, widens=widens, launches_once=once)

    def forward(self, grad: Array, b: Array | None, a: Array | None) -> Any:
        if a is not None and b is not None:  # or both passes would reorder the gradient
            by_rows = self.convolution.plan_for(grad).prefers_row_major(grad, a)
            grad = contiguous(grad) if by_rows else channels_first(channels_last(grad))
        grads = [p and p[0].forward(*p[1:], None) for p in self._passes(grad, (b, a))]
        return *grads, sum_axes(grad, (0, *range(2, grad.ndim)), False) if self.wants_bias else None

    def decompose(self, grad: Tensor, *others: Tensor | None) -> Any:
        conjugates = [None if other is None else other.conj() for other in others]
        grads = [p and bind(*p, None) for p in self._passes(grad, conjugates)]
        return *grads, grad.sum((0, *range(2, grad.ndim))) if self.wants_bias else None
