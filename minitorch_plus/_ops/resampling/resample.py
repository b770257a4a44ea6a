"""A linear map that acts on each of the last dimensions separately."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from ..._core import Array, Spec
from ..._core.strides import inverse_permutation, looks_channels_last, memory_order
from ..._dispatch import Gradients, OpNode, Primitive, Tensor, bind, folding, linear_in
from ..._kernels.reference.axis_map import AxisMap, joint_map
from ..spatial import channels_last_order, resized

Axes: TypeAlias = tuple[tuple[Any, ...] | None, ...]


class Resample(Primitive):
    """Applies one map, or its transpose, to each of the last dimensions.

    Attributes:
        make: Gives an axis's map, or None to leave the axis alone. It remembers only the latest
            few, since a pipeline of images meets ever new sizes.
        axes: Its arguments for each axis, or None.
    """

    make: Callable[..., AxisMap | None]
    axes: Axes
    channels_last: bool = False
    transposed: bool = False
    launches_once = True
    jvp, batch = linear_in(), folding

    def _maps(self) -> list[AxisMap | None]:
        maps = [None if axis is None else self.make(*axis) for axis in self.axes]
        return [axis_map and axis_map.transposed for axis_map in maps] if self.transposed else maps

    def infer(self, x: Spec) -> Spec:
        pairs = zip(self._maps(), x.shape[-len(self.axes) :], strict=True)
        size = tuple(axis_map.shape[0] if axis_map else length for axis_map, length in pairs)
        return resized(x, size, self.channels_last)

    def forward(self, x: Array) -> Array:
        # A gather wants row-major memory, so the dimensions are first listed as they lie.
        order = channels_last_order(x.ndim) if self.channels_last else memory_order(x)
        y = x.transpose(order)
        maps, at = self._maps(), order.index(x.ndim - 1) - 1
        if len(maps) == 2 and maps[0] and maps[1] and at >= 0 and order[at] == x.ndim - 2:
            if joint := joint_map(maps[0], maps[1]):
                before, after = y.shape[:at], y.shape[at + 2 :]
                y = joint.along(y.reshape(*before, joint.shape[1], *after), at)
                y, maps = y.reshape(*before, maps[0].shape[0], maps[1].shape[0], *after), []
        steps = list(enumerate(reversed(maps), 1))
        # The last axis is the dearest, so it gets the smaller array. Bytes are rounded in order.
        shrinks = math.prod([m.shape[0] / m.shape[1] for _, m in steps if m and m.shape[1]]) < 1
        for dim, axis_map in reversed(steps) if shrinks and x.dtype.kind == "f" else steps:
            if axis_map is not None:
                y = axis_map.along(y, order.index(x.ndim - dim))
        return y.transpose(inverse_permutation(order))

    def vjp(self, node: OpNode, grad: Tensor) -> Gradients:
        return bind(Resample(self.make, self.axes, False, not self.transposed), grad)


def resample(input: Tensor, make: Callable[..., AxisMap | None], axes: Axes) -> Tensor:
    """Applies the maps, and keeps a batch channels-last if it is."""
    channels_last = input.ndim == len(axes) + 2 and looks_channels_last(input._spec)
    return bind(Resample(make, axes, channels_last), input)
