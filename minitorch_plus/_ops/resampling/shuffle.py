"""Moves values between channels and pixels."""

from __future__ import annotations

import math

from ..._core import Shape
from ..._core.memory_format import channels_last, channels_last_3d, contiguous_format
from ..._core.strides import looks_channels_last
from ..._dispatch import Tensor, public
from ..arguments import as_int


def _rearranged(input: Tensor, split: Shape, order: Shape, joined: Shape) -> Tensor:
    """A copy in which the last dimensions are split, reordered and joined again."""
    kept = input.ndim - len(joined)
    leading = input.shape[:kept]
    parts = input.reshape(*leading, *split).permute(*range(kept), *(kept + dim for dim in order))
    result = parts.clone(memory_format=contiguous_format).view(*leading, *joined)
    if looks_channels_last(input._spec):
        return result.contiguous(channels_last if input.ndim == 4 else channels_last_3d)
    return result


def _image_shape(name: str, input: Tensor, factor: int) -> Shape:
    if input.ndim < 3 or as_int(factor, "factor") < 1:
        raise RuntimeError(
            f"{name} expects at least 3 dimensions and a positive factor, but got shape "
            f"{list(input.shape)} and {factor}"
        )
    return input.shape[-3:]


@public
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    """Rearranges ``(*, C * r * r, H, W)`` into ``(*, C, H * r, W * r)``."""
    r = upscale_factor
    channels, height, width = _image_shape("pixel_shuffle", input, r)
    if channels % (r * r):
        raise RuntimeError(f"pixel_shuffle: {channels} channels are not divisible by {r} squared")
    channels //= r * r
    return _rearranged(
        input, (channels, r, r, height, width), (0, 3, 1, 4, 2), (channels, height * r, width * r)
    )


@public
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    """Rearranges ``(*, C, H * r, W * r)`` into ``(*, C * r * r, H, W)``."""
    r = downscale_factor
    channels, height, width = _image_shape("pixel_unshuffle", input, r)
    if height % r or width % r:
        raise RuntimeError(f"pixel_unshuffle: the size {height}x{width} is not divisible by {r}")
    height, width = height // r, width // r
    return _rearranged(
        input, (channels, height, r, width, r), (0, 2, 4, 1, 3), (channels * r * r, height, width)
    )


@public
def channel_shuffle(input: Tensor, groups: int) -> Tensor:
    """Cuts the channels of ``(N, C, *)`` into ``groups`` equal runs, and interleaves them."""
    if input.ndim < 3 or as_int(groups, "groups") < 1 or input.shape[1] % groups:
        raise RuntimeError(
            "channel_shuffle expects more than 2 dims, and channels that are divisible by a "
            f"positive number of groups, but got shape {list(input.shape)} and groups={groups}"
        )
    split = groups, input.shape[1] // groups, math.prod(input.shape[2:])
    return _rearranged(input, split, (1, 0, 2), input.shape[1:])


native_channel_shuffle = channel_shuffle
