"""A linear map that acts on each of the last dimensions separately."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._core import Array
from ..._core.strides import inverse_permutation, memory_order
from ..._dispatch import Gradients
from ..._dispatch.adapter import Op, apply
from ..._kernels.reference.axis_map import AxisMap
from ..spatial import is_channels_last

if TYPE_CHECKING:
    from ..._tensor import Tensor


class Resample(Op):
    """Applies one map to each of the last dimensions; None leaves a dimension alone."""

    def __init__(self, maps: Sequence[AxisMap | None], channels_last: bool = False) -> None:
        self.maps, self.follows_strides = maps, channels_last

    def forward(self, x: Array) -> Array:
        # A gather wants row-major memory, so the dimensions are first listed as they lie.
        order = (0, *range(2, x.ndim), 1) if self.follows_strides else memory_order(x)
        y = x.transpose(order)
        for dim, axis_map in enumerate(reversed(self.maps), 1):
            if axis_map is not None:
                y = axis_map.along(y, order.index(x.ndim - dim))
        return y.transpose(inverse_permutation(order))

    def backward(self, grad: Tensor) -> Gradients:
        return apply(Resample([axis_map and axis_map.transposed for axis_map in self.maps]), grad)


def resample(input: Tensor, maps: Sequence[AxisMap | None]) -> Tensor:
    """Applies the maps, and keeps a batch channels-last if it is."""
    return apply(Resample(maps, input.ndim == len(maps) + 2 and is_channels_last(input)), input)
