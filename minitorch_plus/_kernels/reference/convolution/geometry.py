"""The sizes that define a convolution."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from ...._core import Shape


class Geometry(NamedTuple):
    """Output ``o`` reads input ``o * stride + k * dilation - padding`` for each tap ``k``.

    ``padding`` is what comes before the input. What comes after follows from ``output``.
    """

    batch: int
    channels: int
    filters: int
    groups: int
    size: Shape
    output: Shape
    kernel: Shape
    stride: Shape
    padding: Shape
    dilation: Shape

    @property
    def input_shape(self) -> Shape:
        return self.batch, self.channels, *self.size

    @property
    def output_shape(self) -> Shape:
        return self.batch, self.filters, *self.output

    @property
    def weight_shape(self) -> Shape:
        return self.filters, self.channels // self.groups, *self.kernel

    @property
    def taps(self) -> int:
        return math.prod(self.kernel)

    @property
    def pixels(self) -> int:
        """The positions of the output, over the whole batch."""
        return self.batch * math.prod(self.output)

    @property
    def padded_size(self) -> Shape:
        """A size that holds the input and all that the windows reach."""
        return _padded_size(self)

    @property
    def padded_elements(self) -> int:
        return self.batch * self.channels * math.prod(self.padded_size)

    @property
    def interior(self) -> tuple[slice, ...]:
        """Where the input lies within its padding."""
        return tuple(slice(p, p + n) for p, n in zip(self.padding, self.size, strict=True))

    def windows(self) -> Iterator[tuple[slice, ...]]:
        """For each tap, the part of the padded input that it meets."""
        dims = zip(self.output, self.kernel, self.stride, self.dilation, strict=True)
        return itertools.product(
            *([slice(t * d, t * d + (o - 1) * s + 1, s) for t in range(k)] for o, k, s, d in dims)
        )


@functools.lru_cache(maxsize=512)
def _padded_size(g: Geometry) -> Shape:
    dims = zip(*g[4:], strict=True)
    return tuple(max(p + n, (o - 1) * s + (k - 1) * d + 1) for n, o, k, s, p, d in dims)
