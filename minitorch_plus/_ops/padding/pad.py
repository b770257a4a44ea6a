"""Pads with a constant, or with the tensor's own values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..._dispatch import Tensor, public
from ..._kernels.reference.axis_map import AxisMap
from ..resampling.resample import resample
from ..spatial import check_spatial
from .constant_pad import constant_pad_nd, pad_widths


@lru_cache(64)
def _sources(mode: str, size: int, before: int, after: int) -> AxisMap | None:
    """Which input each output copies."""
    if before == after == 0:
        return None
    most = {"reflect": size - 1, "circular": size, "replicate": math.inf}[mode]
    if max(before, after) > most:
        raise RuntimeError(
            f"Padding size should be at most {most} in {mode} mode for a dimension of size "
            f"{size}, but got ({before}, {after})"
        )
    first, length = max(-before, 0), size + min(before, 0) + min(after, 0)
    if size + before + after < (mode != "circular") or (
        mode == "circular" and length < max(before, after)
    ):
        raise RuntimeError(
            f"padding ({before}, {after}) leaves too little of a dimension of size {size}"
        )
    position = np.arange(-before, size + after)
    if mode == "reflect":
        position = size - 1 - abs(size - 1 - abs(position))
    elif mode == "circular":  # cropping comes first
        position = (position - first) % max(length, 1) + first
    return AxisMap.picking(position.clip(0, size - 1), size)


@public
def pad(
    input: Tensor, pad: Sequence[int], mode: str = "constant", value: float | None = None
) -> Tensor:
    """Widens the last dimensions, or crops them where an amount is negative.

    Args:
        input: The tensor to pad.
        pad: The amounts before and after the last dimension, then the one before it, and so on.
        mode: ``"constant"``, ``"reflect"`` (a mirror at the edge element), ``"replicate"`` (copies
            of it) or ``"circular"``. The last three pad all the spatial dimensions, up to three, of
            ``(N, C, *)`` or ``(C, *)``.
        value: The constant; zero by default.

    Example:
        >>> x = torch.tensor([[1, 2, 3]])
        >>> F.pad(x, (1, 0, 0, 1))
        tensor([[0, 1, 2, 3],
                [0, 0, 0, 0]])
        >>> F.pad(x, (2, 1), "reflect")
        tensor([[3, 2, 1, 2, 3, 2]])
    """
    if mode == "constant":
        return constant_pad_nd(input, pad, 0 if value is None else value)
    widths = pad_widths(input, pad)
    if mode not in ("reflect", "replicate", "circular"):
        raise NotImplementedError(f"Unrecognised padding mode {mode!r}")
    if value:
        raise RuntimeError(f"Padding mode {mode!r} doesn't take a value, but got {value}")
    if len(widths) not in (1, 2, 3) or input.ndim - len(widths) not in (1, 2):
        raise NotImplementedError(
            f"{mode} padding takes 2, 4 or 6 amounts, for all but the first one or two dimensions, "
            f"but got {list(pad)} for an input of shape {list(input.shape)}"
        )
    sizes = check_spatial("pad", input, len(widths))
    axes = tuple((mode, size, *pair) for size, pair in zip(sizes, widths, strict=True))
    return resample(input, _sources, axes)
