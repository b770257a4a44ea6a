"""Moves the channels of a batch of images to the end, where kernels like them, and back."""

from __future__ import annotations

from .._core import Array
from .._core.arrays import MAX_DIMS
from .reference.copying import copy

# By the number of dimensions.
_TO_END = [(0, *range(2, ndim), 1) for ndim in range(MAX_DIMS + 1)]
_TO_FRONT = [(0, ndim - 1, *range(1, ndim - 1)) for ndim in range(MAX_DIMS + 1)]


def channels_at_end(images: Array) -> Array:
    """The view (N, ..., C) of an (N, C, ...) array."""
    return images.transpose(_TO_END[images.ndim])


def channels_last(images: Array) -> Array:
    """(N, C, ...) as a row-major (N, ..., C) array; a view if the memory is so already."""
    pixels = images.transpose(_TO_END[images.ndim])
    return pixels if pixels.flags.c_contiguous else copy(pixels)


def channels_first(images: Array) -> Array:
    """The view (N, C, ...) of an (N, ..., C) array."""
    return images.transpose(_TO_FRONT[images.ndim])
