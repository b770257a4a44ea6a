"""The gradient of a gated linear unit, whose two halves are written side by side."""

from __future__ import annotations

from ..._core import Array, Spec, namespace
from ..._dispatch import Fused, Tensor, bind
from ..._kernels.allocation import empty
from ..._kernels.reference.elementwise import map_into
from ..shaping.cat import Cat
from .sigmoidal import logistic


class GluBackward(Fused):
    dim: int
    widens = False
    launches_once = True

    def infer(self, x: Spec, grad: Spec) -> Spec:
        return x.like()

    def forward(self, x: Array, grad: Array) -> Array:
        result = empty(x.shape, x.dtype, namespace(x))
        (value, gate), (of_value, of_gate) = halves(x, self.dim), halves(result, self.dim)
        map_into(of_value, gated, (grad, gate))
        map_into(of_gate, gate_gradient, (value, gate, grad))
        return result

    def decompose(self, x: Tensor, grad: Tensor) -> Tensor:
        value, gate = x.chunk(2, self.dim)
        share = gate.sigmoid()
        return bind(Cat(self.dim), grad * share, grad * value * share * (1 - share))


def halves(x: Array, dim: int) -> tuple[Array, Array]:
    before, half = (slice(None),) * dim, x.shape[dim] // 2
    return x[(*before, slice(half))], x[(*before, slice(half, None))]


def gated(value: Array, gate: Array) -> Array:
    return value * logistic(gate)


def gate_gradient(value: Array, gate: Array, grad: Array) -> Array:
    share = logistic(gate)
    return grad * value * share * (1 - share)
