"""Memory for a convolution's large temporaries."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import TypeAlias

from ...._core import Array, Shape, namespace
from ...._core.arrays import address
from ...allocation import empty
from ...channels import channels_at_end
from ..copying import contiguous, copy_into, fill_zeros

Key: TypeAlias = tuple[slice, ...]

FEW = 1 << 15  # elements, which are quicker to clear all at once
ALIGNMENT = 64
SLACK = 8 * ALIGNMENT  # what aligning the arrays of one pass can waste


class Workspace:
    """Hands out parts of the caller's block of bytes, or pooled memory if there is none."""

    def __init__(self, block: Array | None = None) -> None:
        self.block = block

    def take(self, shape: Sequence[int], like: Array) -> Array:
        """An uninitialised array with the dtype and device of ``like``."""
        if self.block is None:
            return empty(shape, like.dtype, namespace(like))
        start = -address(self.block) % ALIGNMENT
        stop = start + math.prod(shape) * like.itemsize
        part, self.block = self.block[start:stop], self.block[stop:]
        return part.view(like.dtype).reshape(shape)

    def padded(self, images: Array, before: Shape, size: Shape, gap: int = 0) -> Array:
        """(N, C, ...) as a row-major (N, *size, C), after ``before`` zeros in each dimension.

        ``gap`` unused elements lie between one pixel and the next.
        """
        source, channels = channels_at_end(images), images.shape[1]
        if source.shape[1:-1] == size and not gap:
            return contiguous(source)
        result = self.take((len(source), *size, channels + gap), images)[..., :channels]
        interior, borders = _parts(source.shape[1:-1], before, size)
        for part in [result] if result.size <= FEW else [result[border] for border in borders]:
            fill_zeros(part)
        copy_into(result[interior], source)
        return result

    def zeros(self, shape: Sequence[int], like: Array) -> Array:
        """Like ``take``, filled with zeros."""
        return fill_zeros(self.take(shape, like))


@functools.lru_cache(maxsize=512)
def _parts(inner: Shape, before: Shape, size: Shape) -> tuple[Key, list[Key]]:
    """Where images lie within their padding, and the blocks that make up the padding."""
    interior: Key = (slice(None),)
    borders = []
    for length, start, end in zip(inner, before, size, strict=True):
        sides = (0, start), (start + length, end)
        borders += [(*interior, slice(*side)) for side in sides if side[0] < side[1]]
        interior += (slice(start, start + length),)
    return interior, borders
