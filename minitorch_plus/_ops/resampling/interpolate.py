"""Resizes signals, images and volumes."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from ..._core import Shape, dtypes
from ..._dispatch import Tensor, public
from ..._kernels.reference import interpolation
from ..._kernels.reference.axis_map import AxisMap
from ..._kernels.reference.byte_map import ByteMap
from ..arguments import Sizes, as_float, int_tuple
from ..pooling.adaptive import adaptive_avg_pool
from ..precision import require_floating
from ..spatial import is_channels_last
from .resample import resample

Scales: TypeAlias = float | Sequence[float] | None

_COPYING = ("nearest", "nearest-exact")
_SMALL_IMAGE = 128  # height plus width
_MOST_BYTES = 2**63
_DIMS_OF_BLENDING = {"linear": 1, "bilinear": 2, "bicubic": 2, "lanczos": 2, "trilinear": 3}


@lru_cache(64)
def _axis_map(
    mode: str,
    length: int,
    count: int,
    scale: float | None,
    corners: bool,
    antialias: bool,
    double: bool,
) -> AxisMap | None:
    if count == length and (scale in (None, 1) or antialias or mode.endswith("linear")):
        return None
    real = np.float64 if double else np.float32
    if corners:
        step = real(length - 1) / real(count - 1) if count > 1 else real(0)
    else:
        step = real(1 / scale) if scale else real(length) / real(count)
    if mode in _COPYING:
        return interpolation.nearest(length, count, step, mode == "nearest-exact")
    if antialias:
        return interpolation.antialiased(length, count, step, mode)
    blend = interpolation.cubic if mode == "bicubic" else interpolation.linear
    return blend(length, count, step, corners)


def _check_mode(mode: str, ndim: int, align_corners: bool | None, antialias: bool) -> None:
    blends = mode not in (*_COPYING, "area")
    if not blends and align_corners is not None:
        raise ValueError(
            f"align_corners can only be set with the interpolating modes, not {mode!r}"
        )
    if antialias and (ndim != 4 or mode not in ("bilinear", "bicubic", "lanczos")):
        raise ValueError(
            "antialias is for the bilinear, bicubic and lanczos modes on a 4D input, "
            f"not for {mode!r} on a {ndim}D one"
        )
    if ndim not in (3, 4, 5) or (blends and _DIMS_OF_BLENDING.get(mode) != ndim - 2):
        raise NotImplementedError(
            f"interpolate has no mode {mode!r} for a {ndim}D input. It has nearest, nearest-exact "
            "and area for 3D to 5D; linear for 3D; bilinear, bicubic and lanczos for 4D; and "
            "trilinear for 5D"
        )
    if mode == "lanczos" and (align_corners or not antialias):
        raise ValueError("the lanczos mode requires antialias=True, and no align_corners")


def _ignores_plain_scales(input: Tensor, output: Shape) -> bool:
    """Whether PyTorch's nearest mode takes a kept or doubled size as exact, whatever the factor."""
    small = len(output) == 2 and sum(output) <= _SMALL_IMAGE
    return small or (len(output) > 1 and input.shape[1] > 3 and is_channels_last(input))


def _for_each_axis(given: Any, name: str, size: Shape) -> list[Any]:
    values = list(given) if isinstance(given, tuple | list) else [given] * len(size)
    if len(values) != len(size):
        raise ValueError(
            "Input and output must have the same number of spatial dimensions, but got an input "
            f"with spatial sizes {list(size)} and {name}={given}"
        )
    return values


@lru_cache(64)
def _byte_map(mode: str, length: int, count: int, *settings: Any) -> AxisMap | None:
    axis_map = None if count == length else _axis_map(mode, length, count, *settings)
    return axis_map and ByteMap(axis_map)


@public
def interpolate(
    input: Tensor,
    size: Sizes | None = None,
    scale_factor: Scales = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    """Resizes the one to three spatial dimensions of ``(N, C, *)``.

    Args:
        input: The signals, images or volumes. ``N`` and ``C`` are kept.
        size: The spatial sizes of the result.
        scale_factor: Or what to multiply the input's by, rounding down.
        mode: ``"nearest"``, ``"nearest-exact"`` (which measures from the centres of pixels) or
            ``"area"`` for any input; ``"linear"`` for signals; ``"bilinear"``, ``"bicubic"`` or
            ``"lanczos"`` for images; ``"trilinear"`` for volumes.
        align_corners: Line up the centres of the corner pixels, and not their outer edges.
        recompute_scale_factor: Take the scale from the rounded sizes, not from ``scale_factor``.
        antialias: When shrinking an image, widen the filter so that every pixel counts.

    Example:
        >>> F.interpolate(torch.tensor([[[0.0, 4.0]]]), 4, mode="linear").tolist()
        [[[0.0, 1.0, 3.0, 4.0]]]
    """
    lengths = input._spec.shape[2:]
    if (size is None) == (scale_factor is None):
        raise ValueError(
            f"exactly one of size and scale_factor should be defined, not {size} and {scale_factor}"
        )
    scales: list[Any] = [None] * len(lengths)
    if size is None:
        factors = [
            as_float(factor) for factor in _for_each_axis(scale_factor, "scale_factor", lengths)
        ]
        if not all(abs(factor) < _MOST_BYTES for factor in factors):
            raise RuntimeError(f"interpolate: scale_factor={scale_factor} overflows a size")
        output = tuple(math.floor(n * factor) for n, factor in zip(lengths, factors, strict=True))
        scales = scales if recompute_scale_factor else factors
    elif recompute_scale_factor:
        raise ValueError(f"recompute_scale_factor is not meaningful with an explicit size ({size})")
    else:
        output = int_tuple(_for_each_axis(size, "size", lengths))
    _check_mode(mode, input.ndim, align_corners, antialias)
    if math.prod((*input._spec.shape[:2], *output, input._spec.itemsize)) >= _MOST_BYTES:
        raise RuntimeError(f"interpolate: an output of size {list(output)} overflows the memory")
    if mode == "area":
        return adaptive_avg_pool(len(lengths), input, output)
    if min(*input.shape[1:], *output) < 1:
        raise RuntimeError(
            "Input and output sizes should be greater than 0, but got an input of shape "
            f"{list(input.shape)} and an output size of {list(output)}"
        )
    if mode == "nearest" and _ignores_plain_scales(input, output):
        triples = zip(lengths, output, scales, strict=True)
        scales = [None if count in (n, 2 * n) else scale for n, count, scale in triples]
    kind = input._dtype
    if kind is not dtypes.uint8 or not (mode in _COPYING or len(lengths) == 2):
        require_floating(input, f"interpolate in {mode} mode")
    settings = (
        bool(align_corners),
        bool(antialias),
        kind in (dtypes.float64, dtypes.uint8) and mode not in _COPYING,
    )
    axes = tuple((mode, *axis, *settings) for axis in zip(lengths, output, scales, strict=True))
    blends_bytes = kind is dtypes.uint8 and mode not in _COPYING
    return resample(input, _byte_map if blends_bytes else _axis_map, axes)


@public
def upsample(
    input: Tensor,
    size: Sizes | None = None,
    scale_factor: Scales = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
) -> Tensor:
    """The deprecated name of ``interpolate``."""
    _warn_deprecated("upsample")
    return interpolate(input, size, scale_factor, mode, align_corners)


@public
def upsample_nearest(
    input: Tensor, size: Sizes | None = None, scale_factor: Scales = None
) -> Tensor:
    """Deprecated: ``interpolate`` in nearest mode."""
    _warn_deprecated("upsample_nearest")
    return interpolate(input, size, scale_factor)


@public
def upsample_bilinear(
    input: Tensor, size: Sizes | None = None, scale_factor: Scales = None
) -> Tensor:
    """Deprecated: ``interpolate`` in bilinear mode with ``align_corners=True``."""
    _warn_deprecated("upsample_bilinear")
    return interpolate(input, size, scale_factor, "bilinear", True)


def _warn_deprecated(name: str) -> None:
    warnings.warn(f"nn.functional.{name} is deprecated: use interpolate", stacklevel=3)
