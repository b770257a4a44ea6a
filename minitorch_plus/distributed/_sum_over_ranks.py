"""An all-reduce that has a derivative."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core import Array
from .._core.device import device_of
from .._dispatch import Gradients
from .._dispatch.adapter import Op, apply, wrap
from ._process_group import ProcessGroup
from ._reductions import all_reduce

if TYPE_CHECKING:
    from .._tensor import Tensor


class SumOverRanks(Op):
    """Every rank's loss depends on every rank's input, so the gradients are summed too."""

    def __init__(self, group: ProcessGroup) -> None:
        self.group = group

    def forward(self, x: Array) -> Array:
        total = x.copy()
        all_reduce(wrap(total, device_of(total)), group=self.group)
        return total

    def backward(self, grad: Tensor) -> Gradients:
        return sum_over_ranks(grad, self.group)


def sum_over_ranks(tensor: Tensor, group: ProcessGroup) -> Tensor:
    """The sum of the ranks' tensors, as a new tensor with a history."""
    return apply(SumOverRanks(group), tensor)
