"""Adds up rows by index: the transpose of a look-up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._core import Array
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op
from ..._kernels.reference.embedding import sum_rows

if TYPE_CHECKING:
    from ..._tensor import Tensor


class SumRows(Op):
    """From ``(n, features)`` rows and ``n`` indices to ``(count, features)``."""

    saves = (1,)

    def __init__(self, count: int) -> None:
        self.count = count

    def forward(self, rows: Array, indices: Array) -> Array:
        return sum_rows(rows, indices, self.count)

    def backward(self, grad: Tensor) -> Gradients:
        return grad.index_select(0, self.input(1))
