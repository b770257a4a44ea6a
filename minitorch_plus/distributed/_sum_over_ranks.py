"""An all-reduce that has a derivative."""

from __future__ import annotations

from .._core import Array, Spec
from .._dispatch import Gradients, OpNode, Primitive, Tensor, bind
from .._dispatch.memory import adopt
from ._process_group import ProcessGroup
from ._reductions import all_reduce


class SumOverRanks(Primitive):
    """Every rank's loss depends on every rank's input, so the gradients are summed too."""

    saves = (1,)  # the group, which as a setting would outlive its end in the cache of plans

    def infer(self, x: Spec, group: type) -> Spec:
        return x.like()

    def forward(self, x: Array, group: ProcessGroup) -> Array:
        total = x.copy()
        all_reduce(adopt(total), group=group)
        return total

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(self, grad, node.input(1))


def sum_over_ranks(tensor: Tensor, group: ProcessGroup) -> Tensor:
    """The sum of the ranks' tensors, as a new tensor with a history."""
    return bind(SumOverRanks(), tensor, group)
