"""Max pooling over listed windows: a search, and then a gather that carries the gradient."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._core import Array
from ..._core.arrays import namespace
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.window_maximum import window_argmax
from ..spatial import pools_channels_last

if TYPE_CHECKING:
    from ..._tensor import Tensor


class WindowArgmax(Op):
    differentiable = False

    def __init__(self, tables: Sequence[Array]) -> None:
        self.tables = tables

    def forward(self, x: Array) -> Array:
        return window_argmax(x, [namespace(x).asarray(table) for table in self.tables])


def window_maxima(input: Tensor, tables: Sequence[Array]) -> tuple[Tensor, Tensor]:
    """The maxima and their indices. The tables are those of ``window_argmax``."""
    indices, first = apply(WindowArgmax(tables), input), -len(tables)
    maxima = input.flatten(first).gather(-1, indices.flatten(first)).view(indices.shape)
    if len(tables) < 3 and pools_channels_last(input, len(tables)):
        maxima, indices = (y.movedim(1, -1).contiguous().movedim(-1, 1) for y in (maxima, indices))
    return maxima, indices
