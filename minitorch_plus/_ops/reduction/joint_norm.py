"""The norm of several tensors together, which gradient clipping takes at every step."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..._core import CPU, Array, Spec
from ..._dispatch import Primitive, Tensor, bind
from ..._kernels.cuda import lists
from ..._kernels.reference.moments import sum_of_squares
from ..foreach.grouping import grouped


class JointNorm(Primitive):
    order: float
    differentiable = widens = False

    def infer(self, *specs: Spec) -> Spec:
        return specs[0].like(())

    def forward(self, *arrays: Array) -> Array:
        if type(arrays[0]) is not np.ndarray:
            return lists.joint_norm(arrays, self.order)
        return np.sqrt(sum(map(sum_of_squares, arrays))).astype(arrays[0].dtype)


def joint_norms(tensors: Sequence[Tensor], order: float) -> tuple[list[Tensor], list[Tensor]]:
    """A norm, with no history, for each group that one op can take; and the tensors left over."""

    def suits(x: Tensor) -> bool:
        return order == 2 and not x._dtype._narrow if x._device is CPU else x.is_cuda and order > 0

    groups, rest = grouped(tensors, suits)
    return [bind(JointNorm(order), *group) for group in groups], rest
