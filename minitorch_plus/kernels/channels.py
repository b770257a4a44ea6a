"""Moves the channels of a batch of images to the end, where kernels like them, and back."""

from __future__ import annotations

from ..core.arrays import Array
from .reference.copying import contiguous


def channels_at_end(images: Array) -> Array:
    """The view (N, ..., C) of an (N, C, ...) array."""
    return images.transpose(0, *range(2, images.ndim), 1)


def channels_last(images: Array) -> Array:
    """(N, C, ...) as a row-major (N, ..., C) array; a view if the memory is so already."""
    return contiguous(channels_at_end(images))


def channels_first(images: Array) -> Array:
    """The view (N, C, ...) of an (N, ..., C) array."""
    return images.transpose(0, images.ndim - 1, *range(1, images.ndim - 1))
