"""Brings arrays into the dense layouts that the kernels take."""

from __future__ import annotations

from ..._core import Array, Shape, namespace
from ..._core.arrays import MaybeArray
from ..._core.strides import inverse_permutation
from ..allocation import empty
from ..reference.copying import contiguous


def dense(array: MaybeArray) -> MaybeArray:
    """The array in row-major order; None stays None."""
    return None if array is None else contiguous(array)


def image_order(images: Array) -> Shape:
    """The order in which to hold ``(N, C, ...)``: channels-last if it is so, else row-major."""
    last = (0, *range(2, images.ndim), 1)
    if images.flags.c_contiguous or not images.transpose(last).flags.c_contiguous:
        return tuple(range(images.ndim))
    return last


def in_order(array: Array, order: Shape) -> Array:
    """The array, dense with its dimensions in ``order``; a copy only if it is not already."""
    return contiguous(array.transpose(order)).transpose(inverse_permutation(order))


def fresh(like: Array, *shape: int) -> Array:
    """An uninitialised row-major array with the dtype and device of ``like``."""
    return empty(shape, like.dtype, namespace(like))
