"""Memory for a convolution's large temporaries."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ....core.arrays import Array, address, namespace
from ...allocation import empty
from ...channels import channels_at_end
from ..copying import contiguous, copy_into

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

    def padded(
        self, images: Array, before: Sequence[int], size: Sequence[int], gap: int = 0
    ) -> Array:
        """(N, C, ...) as a row-major (N, *size, C), after ``before`` zeros in each dimension.

        ``gap`` unused elements lie between one pixel and the next.
        """
        source, channels = channels_at_end(images), images.shape[1]
        if source.shape[1:-1] == tuple(size) and not gap:
            return contiguous(source)
        interior = result = self.take((len(source), *size, channels + gap), images)[..., :channels]
        for dim, start in enumerate(before, 1):
            outer, stop = (slice(None),) * dim, start + source.shape[dim]
            interior[(*outer, slice(start))] = 0
            interior[(*outer, slice(stop, None))] = 0
            interior = interior[(*outer, slice(start, stop))]
        copy_into(interior, source)
        return result

    def zeros(self, shape: Sequence[int], like: Array) -> Array:
        """Like ``take``, filled with zeros."""
        array = self.take(shape, like)
        array.fill(0)
        return array
