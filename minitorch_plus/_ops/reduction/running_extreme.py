"""Running maxima and minima."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients, public
from ..._kernels.reference import scans
from ..forms import deliver_all
from .checks import refuse_complex
from .scan import Scan, scan
from .values_and_indices import ValuesAndIndices

if TYPE_CHECKING:
    from ..._tensor import Tensor


class RunningExtreme(Scan):
    saves_result = True

    def __init__(self, axis: int, largest: bool) -> None:
        self.axis, self.largest = axis, largest

    def forward(self, x: Array) -> tuple[Array, Array]:
        return scans.running_extreme(x, self.axis, self.largest)

    def backward(self, grad: Tensor) -> Gradients:
        return grad.new_zeros(grad.shape).scatter_add_(self.axis, self.result(1), grad)


@public
def cummax(
    input: Tensor, dim: int, *, out: tuple[Tensor, Tensor] | None = None
) -> ValuesAndIndices:
    """The largest value so far along ``dim``, and the last index at which it was seen."""
    refuse_complex(input, "cummax")
    return deliver_all(
        ValuesAndIndices(*scan(partial(RunningExtreme, largest=True), input, dim)), out
    )


@public
def cummin(
    input: Tensor, dim: int, *, out: tuple[Tensor, Tensor] | None = None
) -> ValuesAndIndices:
    """The smallest value so far along ``dim``, and the last index at which it was seen."""
    refuse_complex(input, "cummin")
    return deliver_all(
        ValuesAndIndices(*scan(partial(RunningExtreme, largest=False), input, dim)), out
    )
