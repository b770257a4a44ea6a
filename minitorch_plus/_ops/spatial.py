"""Reads the arguments of ops on signals, images and volumes: ``(N, C, *spatial)``."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._core import Shape, Spec
from .._core.dtype import dtype
from .._core.strides import looks_channels_last
from .._dispatch import Tensor
from .arguments import Sizes, int_tuple
from .views.subscripted import WHOLE, Slice


def listed(given: Any) -> Any:
    """Sizes that came as an array or a tensor, as a list. Anything else is left as it is."""
    several = isinstance(given, np.ndarray) or (isinstance(given, Tensor) and given.numel() > 1)
    return given.tolist() if several else given


def per_axis(given: Sizes, dims: int, name: str, least: int = 1) -> Shape:
    """One int for each of ``dims`` spatial dimensions, from one int or from ``dims`` of them."""
    if type(given) is int and given >= least:
        return (given,) * dims
    values = int_tuple((listed(given),), name)
    if len(values) not in (1, dims):
        raise RuntimeError(f"{name} must be a single int or a tuple of {dims} ints, not {given}")
    if min(values) < least:
        raise RuntimeError(f"{name} must be at least {least}, but got {given}")
    return values * (dims // len(values))


def check_spatial(name: str, input: Tensor, dims: int) -> Shape:
    """The spatial sizes of a batch or of one sample. Only the batch may be empty."""
    shape: Shape = input._spec.shape
    if len(shape) - dims not in (1, 2) or 0 in shape[-dims - 1 :]:
        raise RuntimeError(
            f"{name}: expected a {dims + 1}D or {dims + 2}D (batch mode) input with non-zero sizes "
            f"apart from the batch, but got shape {list(shape)}"
        )
    return shape[-dims:]


def channels_last_order(ndim: int) -> Shape:
    """The dimensions of a channels-last batch, from the slowest to the fastest."""
    return 0, *range(2, ndim), 1


def resized(x: Spec, size: Shape, channels_last: bool = False, kind: dtype | None = None) -> Spec:
    """The spec of a result whose last dimensions have other sizes."""
    order = channels_last_order(x.ndim) if channels_last else None
    return x.like(x.shape[: x.ndim - len(size)] + size, kind, order)


def pools_channels_last(x: Spec, dims: int) -> bool:
    """``looks_channels_last`` for a pool's input, which may lack a batch. A signal is one row."""
    if x.ndim != dims + 2:
        return False
    if dims == 1:
        return not x.c_contiguous and looks_channels_last(Slice((WHOLE, WHOLE, None)).infer(x))
    return looks_channels_last(x)


def is_channels_last(input: Tensor) -> bool:
    """Whether the strides that the user sees are channels-last, as the result's then must be."""
    return looks_channels_last(input._spec)
