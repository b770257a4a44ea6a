"""What a tensor can say about its shape and memory."""

from __future__ import annotations

from typing import overload

from ..._core import META, Shape
from ..._core.arrays import address
from ..._core.exposure import expose
from ..._core.size import Size
from ..._dispatch import Tensor, public
from ..._dispatch.memory import storage_of
from ..arguments import wrap_dim


def shape(input: Tensor) -> Size:
    """The length of each dimension."""
    return input._spec.sizes


def dim(input: Tensor) -> int:
    """The number of dimensions, as ``x.ndim`` gives it.

    Example:
        >>> torch.zeros(2, 3).dim(), torch.tensor(7).dim()
        (2, 0)
    """
    return len(input._spec.shape)


def _entry(values: Shape, dim: int) -> int:
    if not values:
        raise IndexError(f"Dimension specified as {dim} but tensor has no dimensions")
    return values[wrap_dim(dim, len(values))]


@overload
def size(input: Tensor, dim: None = None) -> Size: ...
@overload
def size(input: Tensor, dim: int) -> int: ...
def size(input: Tensor, dim: int | None = None) -> Size | int:
    """The shape, as ``x.shape`` gives it, or the length of one dimension.

    Args:
        dim: That dimension. A negative one counts from the end.

    Example:
        >>> x = torch.zeros(2, 3)
        >>> x.size(), x.size(-1)
        (torch.Size([2, 3]), 3)
    """
    return input._spec.sizes if dim is None else _entry(input._spec.shape, dim)


@overload
def stride(input: Tensor, dim: None = None) -> Shape: ...
@overload
def stride(input: Tensor, dim: int) -> int: ...
def stride(input: Tensor, dim: int | None = None) -> Shape | int:
    """How many elements apart neighbours lie along each dimension, or along one.

    Args:
        dim: That dimension. A negative one counts from the end.

    Example:
        >>> x = torch.zeros(2, 3)
        >>> x.stride(), x.t().stride()
        ((3, 1), (1, 3))
    """
    strides = tuple([step // input._spec.itemsize for step in input._spec.strides])
    return strides if dim is None else _entry(strides, dim)


def storage_offset(input: Tensor) -> int:
    """How many elements into its storage the tensor starts."""
    return input._offset // input._dtype.itemsize


def data_ptr(input: Tensor) -> int:
    """The address of the first element; 0 if there is none.

    Example:
        >>> x = torch.zeros(4)
        >>> x[1:].data_ptr() - x.data_ptr()
        4
    """
    if place := address_of(input):
        expose(input._shared_storage().array)  # the address may be kept, and used at any time
    return place


def address_of(input: Tensor) -> int:
    """``data_ptr``, for an address that is only compared."""
    if not numel(input) or is_meta(input):
        return 0
    return address(storage_of(input).array) + input._offset


@public
def numel(input: Tensor) -> int:
    """The number of elements: the product of the sizes.

    Example:
        >>> torch.zeros(2, 3).numel()
        6
    """
    return input._spec.size


def element_size(input: Tensor) -> int:
    """The size of one element, in bytes.

    Example:
        >>> torch.ones(2, dtype=torch.float16).element_size()
        2
    """
    return input._dtype.itemsize


def nbytes(input: Tensor) -> int:
    """The size of all the elements, in bytes."""
    return numel(input) * element_size(input)


@public
def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is a real floating-point one.

    Example:
        >>> torch.ones(2).is_floating_point(), torch.arange(2).is_floating_point()
        (True, False)
    """
    return input._dtype.is_floating_point


@public
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is a complex one.

    Example:
        >>> torch.tensor([1j]).is_complex()
        True
    """
    return input._dtype.is_complex


@public
def is_signed(input: Tensor) -> bool:
    """Whether the dtype can hold negative numbers."""
    return input._dtype.is_signed


@public
def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return input.shape == other.shape


def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Whether two tensors lie in one storage with the same shape, strides and offset."""
    mine, theirs = (
        (t._shared_storage(), t.shape, stride(t), storage_offset(t)) for t in (input, tensor)
    )
    return mine == theirs


@public
def get_device(input: Tensor) -> int:
    """The index of the tensor's device; -1 for the CPU."""
    return -1 if input._device.index is None else input._device.index


def names(input: Tensor) -> tuple[None, ...]:
    """None for each dimension, since dimensions have no names."""
    return (None,) * dim(input)


def length(input: Tensor) -> int:
    """The length of the first dimension."""
    if not input._spec.ndim:
        raise TypeError("len() of a 0-d tensor")
    return int(input._spec.shape[0])


def is_meta(input: Tensor) -> bool:
    """Whether the tensor has a shape but no values."""
    return input._device is META
