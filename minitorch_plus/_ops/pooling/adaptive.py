"""Pooling to a given output size. Output ``i`` of ``m`` covers ``[i * n / m, (i + 1) * n / m)``."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from ..._core import Array, Shape
from ..._dispatch import Tensor, bind, public
from ..._kernels.reference.axis_map import AxisMap
from ..precision import require_floating
from ..resampling.resample import Resample
from ..spatial import listed, per_axis, pools_channels_last
from .avg_pool import avg_pool1d, avg_pool2d, avg_pool3d

OutputSize: TypeAlias = int | Sequence[int | None] | None


def output_sizes(name: str, dims: int, input: Tensor, output_size: OutputSize) -> Shape:
    """The checked spatial sizes of the result. None keeps a dimension's size."""
    require_floating(input, name)
    shape, output_size = input._spec.shape, listed(output_size)
    given = output_size if isinstance(output_size, tuple | list) else [output_size] * dims
    if len(shape) - dims not in (1, 2) or 0 in shape[-dims:]:
        error = ValueError if len(shape) <= dims == len(given) and dims > 1 else RuntimeError
        raise error(
            f"{name}: expected a {dims + 1}D or {dims + 2}D input with non-zero spatial sizes, "
            f"but got shape {list(shape)}"
        )
    if len(given) != dims:
        raise RuntimeError(f"{name}: output_size must have {dims} elements, not {output_size}")
    sizes: list[Any] = [
        have if want is None else want for want, have in zip(given, shape[-dims:], strict=True)
    ]
    return per_axis(sizes, dims, "output_size", 0)


def adaptive_windows(length: int, count: int) -> tuple[Array, Array]:
    """The positions in each window, a row each, and its end. Short rows run past their end."""
    index = np.arange(count)[:, None]
    starts, ends = index * length // max(count, 1), -(-(index + 1) * length // max(count, 1))
    return starts + np.arange((ends - starts).max(initial=1)), ends


@lru_cache(64)
def _averaging(length: int, count: int) -> AxisMap:
    positions, ends = adaptive_windows(length, count)
    return AxisMap.from_table(positions, 1 / (ends - positions[:, :1]), length, positions < ends)


def adaptive_avg_pool(dims: int, input: Tensor, output_size: OutputSize) -> Tensor:
    """Adaptive average pooling over any number of dimensions."""
    output = output_sizes(f"adaptive_avg_pool{dims}d", dims, input, output_size)
    if output == (1,) * dims:
        return input.mean(tuple(range(-dims, 0)), True)
    pairs = tuple(zip(input._spec.shape[-dims:], output, strict=True))
    if input._spec.size and all(count and length % count == 0 for length, count in pairs):
        pool = (avg_pool1d, avg_pool2d, avg_pool3d)[dims - 1]
        return pool(input, [length // count for length, count in pairs])
    channels_last = dims < 3 and pools_channels_last(input._spec, dims)
    return bind(Resample(_averaging, pairs, channels_last), input)


@public
def adaptive_avg_pool1d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Averages ``(N, C, L)`` or ``(C, L)`` over ``output_size`` nearly equal windows."""
    return adaptive_avg_pool(1, input, output_size)


@public
def adaptive_avg_pool2d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Averages ``(N, C, H, W)`` or ``(C, H, W)`` down to a given size.

    The windows are those of ``nn.AdaptiveAvgPool2d``.

    Args:
        output_size: An int, or one for each spatial dimension, where None keeps the size.

    Example:
        >>> F.adaptive_avg_pool2d(torch.ones(4, 3, 7, 5), 1).shape
        torch.Size([4, 3, 1, 1])
    """
    return adaptive_avg_pool(2, input, output_size)


@public
def adaptive_avg_pool3d(input: Tensor, output_size: OutputSize) -> Tensor:
    """Averages the last three dimensions down to ``output_size``; None keeps a size."""
    return adaptive_avg_pool(3, input, output_size)
