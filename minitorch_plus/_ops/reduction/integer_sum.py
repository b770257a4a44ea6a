"""The sum of integers or bools."""

from __future__ import annotations

from ..._core import Array, dtypes
from ..._core.dtype import dtype
from ..._kernels.reference.summation import sum_integers
from .reduction import Reduction


class IntegerSum(Reduction):
    """It adds in int64, with no such copy of its input."""

    differentiable = False
    launches_once = True

    def result_dtype(self, kind: dtype) -> dtype:
        return dtypes.int64

    def forward(self, x: Array) -> Array:
        return sum_integers(x, self.axes, self.keepdim)
