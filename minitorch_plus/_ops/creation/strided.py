"""Tensors, not yet filled, with chosen strides."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Unpack

from ..._core import spec_of
from ..._core.strides import contiguous_strides, inverse_permutation
from ..._dispatch import Tensor, bind, public
from ..._dispatch.filled import Filled
from ..arguments import int_tuple, new_shape
from .options import Options, finish, resolve
from .unset import unset_value


def _strided(
    size: Sequence[int], stride: Sequence[int], options: Options, like: Tensor | None = None
) -> Tensor:
    kind, where = resolve(options) if like is None else resolve(options, like._dtype, like._device)
    shape, strides = new_shape((size,)), int_tuple((stride,), "stride")
    if len(shape) != len(strides) or min(strides, default=0) < 0:
        raise RuntimeError(f"strides {list(strides)} don't suit the shape {list(shape)}")
    spec = spec_of(shape, kind, where, [stride * kind.itemsize for stride in strides])
    return finish(bind(Filled(spec), unset_value(kind)), options)


@public
def empty_strided(size: Sequence[int], stride: Sequence[int], **options: Unpack[Options]) -> Tensor:
    """``empty`` with the given strides, in elements."""
    return _strided(size, stride, options)


def new_empty_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], **options: Unpack[Options]
) -> Tensor:
    """``empty_strided`` with this tensor's dtype and device."""
    return _strided(size, stride, options, input)


@public
def empty_permuted(
    size: Sequence[int], physical_layout: Sequence[int], **options: Unpack[Options]
) -> Tensor:
    """``empty`` whose dimensions lie in memory in the given order, from the slowest."""
    shape, order = new_shape((size,)), int_tuple((physical_layout,), "physical_layout")
    if sorted(order) != list(range(len(shape))):
        raise RuntimeError(f"{list(order)} is no ordering of the dimensions of {list(shape)}")
    steps = contiguous_strides([shape[dim] for dim in order])
    return _strided(shape, [steps[place] for place in inverse_permutation(order)], options)
