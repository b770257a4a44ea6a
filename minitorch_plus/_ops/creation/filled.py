"""Tensors whose elements are all one value, or not yet set."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ...core import memory_format as formats
from ...core.arrays import Shape, namespace_of
from ...core.coo_array import CooArray
from ...core.device import device as Device
from ...core.dtype import dtype as DType
from ...core.layout import sparse_coo
from ...core.promotion import scalar_dtype
from ...core.strides import (
    memory_order,
    strided_like,
)
from ...engine.layout import is_sparse
from ...kernels import allocation
from ...kernels.reference import copying
from ...kernels.reference.sparse import without_entries
from ..arguments import (
    Operand,
    Sizes,
    as_number,
    fill_number,
    new_shape,
    tensor_function,
)
from .options import Options, finish, resolve

if TYPE_CHECKING:
    from ..._tensor import Tensor


def _filled(
    shape: Shape,
    value: Any,
    options: Options,
    kind: DType | None = None,
    where: Device | None = None,
    order: Shape | None = None,
) -> Tensor:
    if options.get("layout") is sparse_coo and not value:
        kind, where = resolve({**options, "layout": None}, kind, where)
        xp = namespace_of(where)
        nothing = CooArray(
            xp.empty((len(shape), 0), "int64"), xp.empty(0, kind._numpy), shape, True
        )
        return finish(nothing, kind, where, options)
    kind, where = resolve(options, kind, where)
    number = None if value is None else fill_number(value, kind)
    array = allocation.empty(shape, kind._numpy, namespace_of(where), order)
    if number is not None:
        copying.fill(array, number)
    return finish(array, kind, where, options)


def _shape(sizes: tuple[Sizes, ...], size: Sizes | None) -> Shape:
    if bool(sizes) == (size is not None):
        raise TypeError(f"give the size exactly once, not {sizes} and size={size}")
    return new_shape(sizes or (size,))


def _like(
    input: Tensor, value: Any, memory_format: formats.memory_format | None, options: Options
) -> Tensor:
    order = None
    if is_sparse(input) and not value and options.get("layout") in (None, sparse_coo):
        kind, where = resolve({**options, "layout": None}, input._dtype, input._device)
        return finish(without_entries(input.detach().to(kind)._values), kind, where, options)
    if memory_format is not None and memory_format is not formats.preserve_format:
        order = memory_format._order(input.ndim)
    elif input._data is not None and not input._data.flags.c_contiguous:
        order = memory_order(input._data)
    result = _filled(input._values.shape, value, options, input._dtype, input._device, order)
    if (
        memory_format in (None, formats.preserve_format)
        and input._data is not None
        and result._data is not None
    ):
        result._data = strided_like(result._data, input._data)
    return result


def empty(
    *sizes: Sizes,
    size: Sizes | None = None,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """A tensor whose elements are whatever was in its memory."""
    shape = _shape(sizes, size)
    order = None if memory_format is None else memory_format._order(len(shape))
    return _filled(shape, None, options, order=order)


def zeros(*sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]) -> Tensor:
    """A tensor of zeros."""
    return _filled(_shape(sizes, size), 0, options)


def ones(*sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]) -> Tensor:
    """A tensor of ones."""
    return _filled(_shape(sizes, size), 1, options)


def full(size: Sequence[int], fill_value: Operand, **options: Unpack[Options]) -> Tensor:
    """A tensor of one value, from which the dtype follows unless it is given."""
    number = as_number(fill_value, "fill_value")
    return _filled(new_shape((size,)), number, options, scalar_dtype(number))


@tensor_function
def empty_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``empty`` with the shape, dtype, device and layout of ``input``."""
    return _like(input, None, memory_format, options)


@tensor_function
def zeros_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``zeros`` with the shape, dtype, device and layout of ``input``."""
    return _like(input, 0, memory_format, options)


@tensor_function
def ones_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``ones`` with the shape, dtype, device and layout of ``input``."""
    return _like(input, 1, memory_format, options)


@tensor_function
def full_like(
    input: Tensor,
    fill_value: Operand,
    *,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """``full`` with the shape, dtype, device and layout of ``input``."""
    return _like(input, as_number(fill_value, "fill_value"), memory_format, options)


def new_empty(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``empty`` with this tensor's dtype and device."""
    return _filled(_shape(sizes, size), None, options, input._dtype, input._device)


def new_zeros(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``zeros`` with this tensor's dtype and device."""
    return _filled(_shape(sizes, size), 0, options, input._dtype, input._device)


def new_ones(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``ones`` with this tensor's dtype and device."""
    return _filled(_shape(sizes, size), 1, options, input._dtype, input._device)


def new_full(
    input: Tensor, size: Sequence[int], fill_value: Operand, **options: Unpack[Options]
) -> Tensor:
    """``full`` with this tensor's dtype and device."""
    number = as_number(fill_value, "fill_value")
    return _filled(new_shape((size,)), number, options, input._dtype, input._device)


def scalar_tensor(s: Operand, **options: Unpack[Options]) -> Tensor:
    """A 0-d tensor, which has the default dtype whatever the type of the number."""
    return _filled((), as_number(s, "s"), options)
