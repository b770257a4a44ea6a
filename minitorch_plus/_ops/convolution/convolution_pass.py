"""The three passes of a convolution, which are each other's derivatives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core import Array
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply
from ..._kernels.channels import channels_first, channels_last
from ..._kernels.reference.convolution.geometry import Geometry
from ..._kernels.reference.convolution.plan import Plan, automatic_plan
from ..._kernels.reference.copying import contiguous
from ..._kernels.reference.elementwise import map_into
from ..._kernels.reference.summation import sum_axes

if TYPE_CHECKING:
    from ..._tensor import Tensor

# A convolution ties three tensors together. Each pass computes one of them from the other two.
INPUT, WEIGHT, OUTPUT = range(3)
_OPERANDS = {OUTPUT: (INPUT, WEIGHT), INPUT: (OUTPUT, WEIGHT), WEIGHT: (INPUT, OUTPUT)}


class Convolution(Op):
    """Computes the tensor in the role ``computes``, and adds a bias to its channels if given.

    A transposed convolution is the pass that computes ``INPUT``.
    """

    saves_crossed = True
    plan: Plan | None = None  # if the user chose one
    block: Array | None = None  # the user's workspace, for the forward call alone

    def __init__(self, geometry: Geometry, computes: int, shows_strides: bool = False) -> None:
        self.geometry, self.computes, self.follows_strides = geometry, computes, shows_strides

    def forward(self, a: Array, b: Array, bias: Array | None = None) -> Array:
        result = self._kernel(self._plan_for(a), self.computes, a, b, bias)
        return channels_first(channels_last(result)) if self.follows_strides else result

    def _plan_for(self, like: Array) -> Plan:
        return self.plan or automatic_plan(self.geometry, like)

    def _kernel(
        self, plan: Plan, role: int, a: Array, b: Array, bias: Array | None = None
    ) -> Array:
        block, self.block = self.block, None
        if role == OUTPUT:
            return plan.forward(a, b, bias, block)
        result = (plan.backward_data if role == INPUT else plan.backward_filter)(a, b, block)
        if bias is not None:
            map_into(result, np.add, (result, bias.reshape(-1, *[1] * (a.ndim - 2))), ("add",))
        return result

    def _operands(self, index: int, grad: Any, other: Any) -> tuple[int, Any, Any]:
        """The pass that gives the gradient of one input, and its two operands."""
        roles = _OPERANDS[self.computes]
        known = {self.computes: grad, roles[1 - index]: other}
        first, second = _OPERANDS[roles[index]]
        return roles[index], known[first], known[second]

    def _has_bias_gradient(self) -> bool:
        return len(self._edges) > 2 and self.needs(2)

    def backward(self, grad: Tensor) -> Gradients:
        grads: list[Tensor | None] = [None, None]
        for index in filter(self.needs, (0, 1)):
            role, a, b = self._operands(index, grad, self.input(1 - index).conj())
            grads[index] = apply(Convolution(self.geometry, role), a, b)
        return [*grads, grad.sum((0, *range(2, grad.ndim))) if self._has_bias_gradient() else None]

    def fused_backward(self, grad: Array) -> Any:
        if grad.dtype.kind == "c":
            return NotImplemented
        plan = self._plan_for(grad)
        if self.needs(0) and self.needs(1):  # or both passes would reorder the gradient
            by_rows = plan.prefers_row_major(grad, self.input_array(0))
            grad = contiguous(grad) if by_rows else channels_first(channels_last(grad))
        grads = [
            self._kernel(plan, *self._operands(i, grad, self.input_array(1 - i)))
            if self.needs(i)
            else None
            for i in (0, 1)
        ]
        axes = (0, *range(2, grad.ndim))
        return *grads, sum_axes(grad, axes, False) if self._has_bias_gradient() else None
