"""Images and weights as stacks of matrices, one for each group."""

from __future__ import annotations

from ...._core import Array, Shape
from ...channels import channels_first
from ..copying import contiguous, copy
from .geometry import Geometry


def by_group(pixels: Array, groups: int) -> Array:
    """(..., C) as (groups, pixels, C / groups)."""
    return pixels.reshape(-1, groups, pixels.shape[-1] // groups).swapaxes(0, 1)


def joined(stack: Array, size: Shape) -> Array:
    """The reverse of ``by_group``, to (N, *size, C)."""
    return stack.swapaxes(0, 1).reshape(-1, *size, len(stack) * stack.shape[-1])


def weight_by_tap(weight: Array, g: Geometry) -> Array:
    """The weight as (groups, taps, channels of a group, filters of a group)."""
    return contiguous(
        weight.reshape(g.groups, g.filters // g.groups, -1, g.taps).transpose(0, 3, 2, 1)
    )


def weight_from_taps(stack: Array, g: Geometry) -> Array:
    """The reverse of ``weight_by_tap``."""
    stack = stack.reshape(g.groups, g.taps, -1, g.filters // g.groups)
    return copy(stack.transpose(0, 3, 2, 1)).reshape(g.weight_shape)


def cropped(padded: Array, g: Geometry) -> Array:
    """The gradient of the input, from the (N, ..., C) gradient of its padded form."""
    return channels_first(copy(padded[(slice(None), *g.interior)]))
