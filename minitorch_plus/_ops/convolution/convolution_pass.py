"""The three passes of a convolution, which are each other's derivatives."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core import CPU, Array, Spec
from ..._core.strides import looks_channels_last
from ..._dispatch import (
    CROSSED,
    Batch,
    Gradients,
    Kernel,
    OpNode,
    Primitive,
    Tensor,
    bilinear,
    bind,
    bind_several,
)
from ..._dispatch.primitive import marked
from ..._kernels.reference.convolution import in_halves
from ..._kernels.reference.convolution.geometry import Geometry
from ..._kernels.reference.convolution.plan import Plan, automatic_plan
from ..._kernels.reference.elementwise import map_into
from ..spatial import resized
from .convolution_backward import ConvolutionBackward

# A convolution ties three tensors together. Each pass computes one of them from the other two.
INPUT, WEIGHT, OUTPUT = range(3)
_OPERANDS = {OUTPUT: (INPUT, WEIGHT), INPUT: (OUTPUT, WEIGHT), WEIGHT: (INPUT, OUTPUT)}


class Convolution(Primitive):
    """Computes the tensor in the role ``computes``, and adds a bias to its channels if given.

    A transposed convolution is the pass that computes ``INPUT``. The last operand, if there is a
    fourth, is the user's workspace.

    Attributes:
        keeps_format: The result shows channels-last strides if an operand does.
        plan: The algorithms, if the user chose them.
    """

    geometry: Geometry
    computes: int
    keeps_format: bool = False
    plan: Plan | None = None
    saves = CROSSED

    def infer(self, a: Spec, b: Spec, bias: Spec | None, workspace: Spec | None = None) -> Spec:
        g = self.geometry
        shape = (g.input_shape, g.weight_shape, g.output_shape)[self.computes]
        if bias is not None and bias.shape != shape[1:2]:
            raise RuntimeError(
                f"Given weight of size {list(b.shape)}, expected bias to be 1-dimensional with "
                f"{shape[1]} elements, but got bias of size {list(bias.shape)} instead"
            )
        shown = self.keeps_format and (looks_channels_last(a) or looks_channels_last(b))
        if a.ndim == 5 and a.device is CPU:  # only PyTorch's tuned kernels keep it for volumes
            shown = shown and g.batch > 1 and a.itemsize <= 4
        return resized(a, shape, shown)

    def reads_halves(self, x: Spec) -> bool:
        """Whether the kernels take operands like this one in 16 bits."""
        halves = x.dtype._narrow and x.dtype.is_floating_point and x.device is CPU
        return halves and self.plan is None and in_halves.suits(self.geometry, x.dtype._numpy)

    def kernel(self, a: Spec, b: Spec, bias: Spec | None, workspace: Spec | None = None) -> Kernel:
        rounds_once = bias is None or self.computes == OUTPUT
        takes_halves = self.reads_halves(a) if a.device is CPU else self.plan is None
        widens = not (rounds_once and takes_halves)
        return marked(self.forward, widens=widens, launches_once=self.is_scriptable(a))

    def is_scriptable(self, x: Spec) -> bool:
        """Whether its kernel ``launches_once``, for operands like this one."""
        if x.device is not CPU or self.plan is not None:
            return False
        plan = self.plan_for(np.empty(0, x.dtype._numpy))
        return plan.launches_once(("backward_data", "backward_filter", "forward")[self.computes])

    def plan_for(self, like: Array) -> Plan:
        return self.plan or automatic_plan(self.geometry, like)

    def forward(self, a: Array, b: Array, bias: Array | None, block: Array | None = None) -> Array:
        plan = self.plan_for(a)
        if self.computes == OUTPUT:
            return plan.forward(a, b, bias, block)
        run = plan.backward_data if self.computes == INPUT else plan.backward_filter
        result = run(a, b, block)
        if bias is not None:
            map_into(result, np.add, (result, bias.reshape(-1, *[1] * (a.ndim - 2))))
        return result

    def gradient_pass(self, index: int, grad: Any, other: Any) -> tuple[Convolution, Any, Any]:
        """The pass that gives the gradient of one operand, and its own two operands."""
        roles = _OPERANDS[self.computes]
        known = {self.computes: grad, roles[1 - index]: other}
        first, second = _OPERANDS[roles[index]]
        op = Convolution(self.geometry, roles[index], False, self.plan)
        return op, known[first], known[second]

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        others = [node.input(1 - index) if node.needs(index) else None for index in (0, 1)]
        return bind_several(ConvolutionBackward(self, node.needs(2)), grad, *others)

    def jvp(self, node: OpNode, *tangents: Tensor | None) -> Any:
        return bilinear(self.replace(plan=None), node, *tangents[:3])

    def batch(self, batch: Batch) -> Tensor:
        """With shared filters, the examples are more images. Otherwise each is more groups."""
        g, count, roles = self.geometry, batch.size, _OPERANDS[self.computes]
        if self.computes != WEIGHT and batch.only(0):
            op = Convolution(g._replace(batch=count * g.batch), self.computes)
            return bind(op, batch.folded(0), *batch.operands[1:3])
        wider = g._replace(
            channels=count * g.channels, filters=count * g.filters, groups=count * g.groups
        )
        given = [
            batch.folded(at) if role == WEIGHT else batch.whole(at).transpose(0, 1).flatten(1, 2)
            for at, role in enumerate(roles)
        ]
        result = bind(Convolution(wider, self.computes), *given, batch.folded(2))
        if self.computes == WEIGHT:
            return result
        return result.unflatten(1, (count, batch.result.shape[1])).transpose(0, 1)
