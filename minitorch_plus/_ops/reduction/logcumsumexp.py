"""Running sums of numbers that are held as logarithms."""

from __future__ import annotations

from ..._core import Array
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import scans
from ..forms import deliver_uncast
from ..precision import require_floating
from .scan import Scan, scan


class LogCumsumExp(Scan):
    saves = (0,)
    saves_result = True

    def forward(self, x: Array) -> Array:
        return scans.logcumsumexp(x, self.axis)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        if not grad.numel():
            return grad
        y, steps = node.result().conj(), grad.shape[self.axis] - 1
        links = (y.narrow(self.axis, 0, steps) - y.narrow(self.axis, 1, steps)).exp()
        return (node.input().conj() - y).exp() * self.gather_from_later(grad, links)


@public
def logcumsumexp(input: Tensor, dim: int, *, out: Tensor | None = None) -> Tensor:
    """``log(cumsum(exp(input)))`` along ``dim``, without overflow.

    Args:
        input: The result has its shape.
    """
    require_floating(input, "logcumsumexp", complex_too=True)
    return deliver_uncast(scan(LogCumsumExp, input, dim), out)
