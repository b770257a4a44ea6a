"""Running maxima and minima."""

from __future__ import annotations

from ..._core import Array, Spec, dtypes
from ..._dispatch import Gradients, OpNode, Tensor, public
from ..._kernels.reference import scans
from ..forms import deliver_all
from .checks import refuse_complex
from .scan import Scan, scan
from .values_and_indices import ValuesAndIndices


class RunningExtreme(Scan):
    largest: bool
    saves_result = True

    def infer(self, x: Spec) -> tuple[Spec, Spec]:
        return x.like(), x.like(dtype=dtypes.int64)

    def forward(self, x: Array) -> tuple[Array, Array]:
        return scans.running_extreme(x, self.axis, self.largest)

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return grad.new_zeros(grad.shape).scatter_add_(self.axis, node.result(1), grad)


@public
def cummax(
    input: Tensor, dim: int, *, out: tuple[Tensor, Tensor] | None = None
) -> ValuesAndIndices:
    """The largest value so far along ``dim``, and the last index at which it was seen.

    Args:
        input: The results, ``values`` and ``indices``, have its shape.

    Example:
        >>> torch.tensor([1, 3, 2, 5]).cummax(0).values
        tensor([1, 3, 3, 5])
    """
    refuse_complex(input, "cummax")
    return deliver_all(
        ValuesAndIndices(*scan(lambda axis: RunningExtreme(axis, True), input, dim)), out
    )


@public
def cummin(
    input: Tensor, dim: int, *, out: tuple[Tensor, Tensor] | None = None
) -> ValuesAndIndices:
    """The smallest value so far along ``dim``, and the last index at which it was seen.

    Args:
        input: The results, ``values`` and ``indices``, have its shape.
    """
    refuse_complex(input, "cummin")
    return deliver_all(
        ValuesAndIndices(*scan(lambda axis: RunningExtreme(axis, False), input, dim)), out
    )
