"""The geometry of a window that slides over the last dimensions of an array."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._core import Array, Shape


class Window(NamedTuple):
    """Each field has one int for each spatial dimension.

    A *tap* is one place within the window. Taps are numbered in row-major order.
    """

    size: Shape  # of the input
    output: Shape
    kernel: Shape
    stride: Shape
    padding: Shape
    dilation: Shape

    def taps(self) -> Iterator[tuple[int, tuple[Any, ...], tuple[Any, ...]]]:
        """For each tap: its number, the outputs for which it misses the padding, and their inputs.

        Both are keys made of slices, so a kernel loops over the taps and never pads.
        """
        along_axes = [_axis_taps(*axis) for axis in zip(*self, strict=True)]
        for number, pairs in enumerate(itertools.product(*along_axes)):
            if all(pairs):
                outputs, inputs = zip(*pairs, strict=True)
                yield number, (..., *outputs), (..., *inputs)

    def boxes(self) -> Iterator[tuple[tuple[Any, ...], ...]]:
        """For each window, three keys: its output, its taps that miss the padding, their inputs."""
        along_axes = [
            _axis_taps(size, kernel, output, dilation, padding, stride)  # the roles are swapped
            for size, output, kernel, stride, padding, dilation in zip(*self, strict=True)
        ]
        for places in itertools.product(*map(enumerate, along_axes)):
            if all(pair for _, pair in places):
                taps, inputs = zip(*(pair for _, pair in places), strict=True)
                yield (..., *(slice(at, at + 1) for at, _ in places)), taps, (..., *inputs)

    def starts(self, xp: Any) -> list[Array]:
        """Where the windows start along each axis, as arrays that broadcast to ``output``."""
        axes = zip(self.output, self.stride, self.padding, strict=True)
        return list(
            xp.ix_(*[xp.arange(count) * stride - padding for count, stride, padding in axes])
        )


def _axis_taps(
    size: int, output: int, kernel: int, stride: int, padding: int, dilation: int
) -> list[tuple[slice, ...]]:
    taps: list[tuple[slice, ...]] = []
    for offset in range(-padding, kernel * dilation - padding, dilation):
        first, last = max(0, -(offset // stride)), min(output - 1, (size - 1 - offset) // stride)
        inputs = slice(first * stride + offset, last * stride + offset + 1, stride)
        taps.append((slice(first, last + 1), inputs) if first <= last else ())
    return taps
