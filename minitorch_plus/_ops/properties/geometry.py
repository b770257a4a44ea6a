"""What a tensor can say about its shape and memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from ...core.arrays import Shape, address
from ...core.size import Size
from ...core.strides import (
    contiguous_strides,
    element_strides,
)
from ..arguments import (
    tensor_function,
    wrap_dim,
)

if TYPE_CHECKING:
    from ..._tensor import Tensor


def shape(input: Tensor) -> Size:
    """The length of each dimension."""
    return Size(input._values.shape)


def dim(input: Tensor) -> int:
    """The number of dimensions."""
    return len(input._values.shape)


def _entry(values: Shape, dim: int) -> int:
    if not values:
        raise IndexError(f"Dimension specified as {dim} but tensor has no dimensions")
    return values[wrap_dim(dim, len(values))]


@overload
def size(input: Tensor, dim: None = None) -> Size: ...
@overload
def size(input: Tensor, dim: int) -> int: ...
def size(input: Tensor, dim: int | None = None) -> Size | int:
    """The shape, or the length of one dimension."""
    return Size(input._values.shape) if dim is None else _entry(input._values.shape, dim)


@overload
def stride(input: Tensor, dim: None = None) -> Shape: ...
@overload
def stride(input: Tensor, dim: int) -> int: ...
def stride(input: Tensor, dim: int | None = None) -> Shape | int:
    """How many elements apart neighbours lie along each dimension, or along one."""
    hidden = input._data is None
    strides = contiguous_strides(input._values.shape) if hidden else element_strides(input._data)
    return strides if dim is None else _entry(strides, dim)


def storage_offset(input: Tensor) -> int:
    """How many elements into its storage the tensor starts."""
    if input._storage is None or input._data is None:
        return 0
    return input._storage.byte_offset(input._data) // input._dtype.itemsize


def data_ptr(input: Tensor) -> int:
    """The address of the first element; 0 if there is none."""
    return address(input._array) if input._values.size else 0


@tensor_function
def numel(input: Tensor) -> int:
    """The number of elements."""
    return int(input._values.size)


def element_size(input: Tensor) -> int:
    """The size of one element, in bytes."""
    return input._dtype.itemsize


def nbytes(input: Tensor) -> int:
    """The size of all the elements, in bytes."""
    return numel(input) * element_size(input)


@tensor_function
def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is a real floating-point one."""
    return input._dtype.is_floating_point


@tensor_function
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is a complex one."""
    return input._dtype.is_complex


@tensor_function
def is_signed(input: Tensor) -> bool:
    """Whether the dtype can hold negative numbers."""
    return input._dtype.is_signed


@tensor_function
def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return input.shape == other.shape


def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Whether two tensors lie in one storage with the same shape, strides and offset."""
    mine, theirs = (
        (t._shared_storage(), t.shape, stride(t), storage_offset(t)) for t in (input, tensor)
    )
    return mine == theirs


@tensor_function
def get_device(input: Tensor) -> int:
    """The index of the tensor's device; -1 for the CPU."""
    return -1 if input._device.index is None else input._device.index


def names(input: Tensor) -> tuple[None, ...]:
    """None for each dimension, since dimensions have no names."""
    return (None,) * dim(input)


def length(input: Tensor) -> int:
    """The length of the first dimension."""
    if not input._values.ndim:
        raise TypeError("len() of a 0-d tensor")
    return int(input._values.shape[0])
