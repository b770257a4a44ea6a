"""Checks the arguments of a convolution, and works out its geometry."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from ..._core import Shape
from ..._kernels.reference.convolution.geometry import Geometry
from ..arguments import Sizes, as_int
from ..spatial import per_axis


def _check_weight(shape: Shape, weight: Shape, groups: int, transposed: bool) -> None:
    channels = weight[0] if transposed or len(weight) < 2 else weight[1] * groups
    if groups < 1:
        problem = "groups must be positive"
    elif len(weight) != len(shape) or len(weight) < 3:
        problem = "the input and the weight must have the same number of dimensions, at least 3"
    elif weight[0] < groups or weight[0] % groups:
        problem = "the weight's first dimension must be a positive multiple of groups"
    elif 0 in weight[2:]:
        problem = "the kernel size must be greater than zero"
    elif shape[1] != channels:
        problem = f"expected the input to have {channels} channels, but got {shape[1]} channels"
    elif 0 in shape[2:] and shape[0] and shape[1]:
        problem = "only the batch or the channels of the input may be empty"
    else:
        return
    raise RuntimeError(
        f"convolution of input {list(shape)} with weight {list(weight)} and groups={groups}: "
        f"{problem}"
    )


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def convolution_geometry(
    shape: Shape, weight: Shape, stride: Sizes, padding: Sizes | str, dilation: Sizes, groups: int
) -> Geometry:
    """For a batched input. ``padding`` may be ``"valid"`` or ``"same"``."""
    groups = groups if type(groups) is int else as_int(groups, "groups")
    return _geometry(
        shape, weight, _hashable(stride), _hashable(padding), _hashable(dilation), groups
    )


@functools.lru_cache(maxsize=512, typed=True)
def _geometry(
    shape: Shape, weight: Shape, stride: Any, padding: Any, dilation: Any, groups: int
) -> Geometry:
    _check_weight(shape, weight, groups, False)
    dims, size, kernel = len(shape) - 2, shape[2:], weight[2:]
    steps, gaps = per_axis(stride, dims, "stride"), per_axis(dilation, dims, "dilation")
    reach = [(k - 1) * d for k, d in zip(kernel, gaps, strict=True)]
    if padding == "same":
        if max(steps) > 1:
            raise RuntimeError(f"padding='same' is not supported for strided convolutions: {steps}")
        before, output = tuple(r // 2 for r in reach), size
    elif isinstance(padding, str) and padding != "valid":
        raise RuntimeError(f"Invalid padding string {padding!r}: use 'valid' or 'same'")
    else:
        before = per_axis(0 if padding == "valid" else padding, dims, "padding", 0)
        output = tuple(
            (n + 2 * p - r - 1) // s + 1
            for n, p, r, s in zip(size, before, reach, steps, strict=True)
        )
        if min(output) < 1:
            raise RuntimeError(
                f"Kernel size {[r + 1 for r in reach]} can't be greater than actual input size "
                f"{list(size)} with padding {list(before)}"
            )
    return Geometry(
        shape[0], shape[1], weight[0], groups, size, output, kernel, steps, before, gaps
    )


def transposed_geometry(
    shape: Shape,
    weight: Shape,
    stride: Sizes,
    padding: Sizes,
    output_padding: Sizes,
    dilation: Sizes,
    groups: int,
) -> Geometry:
    """The geometry of the convolution whose data gradient a transposed one is."""
    groups = as_int(groups, "groups")
    _check_weight(shape, weight, groups, True)
    dims, kernel = len(shape) - 2, weight[2:]
    steps, gaps = per_axis(stride, dims, "stride"), per_axis(dilation, dims, "dilation")
    before = per_axis(padding, dims, "padding", 0)
    extra = per_axis(output_padding, dims, "output_padding", 0)
    if any(e >= max(s, d) for e, s, d in zip(extra, steps, gaps, strict=True)):
        raise RuntimeError(
            f"output padding {extra} must be smaller than either stride {steps} or dilation {gaps}"
        )
    terms: Sequence[Shape] = shape[2:], steps, before, gaps, kernel, extra
    size = tuple(
        (n - 1) * s - 2 * p + d * (k - 1) + e + 1 for n, s, p, d, k, e in zip(*terms, strict=True)
    )
    if min(size) < 1:
        raise RuntimeError(f"Output size {list(size)} is too small, for input {list(shape)}")
    counts = shape[0], weight[1] * groups, weight[0], groups
    return Geometry(*counts, size, shape[2:], kernel, steps, before, gaps)
