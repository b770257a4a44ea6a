"""Tensors whose elements are all one value, or not yet set."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Unpack

from ..._core import Shape, Spec, memory_format as formats, spec_of
from ..._core.device import device as Device
from ..._core.dtype import dtype as DType
from ..._core.layout import SPARSE_LAYOUTS
from ..._core.promotion import scalar_dtype
from ..._dispatch import Tensor, bind, is_sparse, public
from ..._dispatch.filled import Filled
from ..arguments import Operand, Sizes, as_number, fill_number, new_shape
from .no_entries import NoEntries
from .options import Options, finish, resolve
from .unset import unset_value


def _filled(
    shape: Shape,
    value: Any,
    options: Options,
    kind: DType | None = None,
    where: Device | None = None,
    order: Shape | None = None,
) -> Tensor:
    if (layout := options.get("layout")) and layout in SPARSE_LAYOUTS and not value:
        kind, where = resolve({**options, "layout": None}, kind, where)
        return finish(bind(NoEntries(spec_of(shape, kind, where).stored_as(layout))), options)
    kind, where = resolve(options, kind, where)
    spec = spec_of(shape, kind, where)
    return _fill(spec if order is None else spec.like(order=order), value, options)


def _fill(spec: Spec, value: Any, options: Options) -> Tensor:
    number = unset_value(spec.dtype) if value is None else fill_number(value, spec.dtype)
    return finish(bind(Filled(spec), number), options)


def _shape(sizes: tuple[Sizes, ...], size: Sizes | None) -> Shape:
    if bool(sizes) == (size is not None):
        raise TypeError(f"give the size exactly once, not {sizes} and size={size}")
    return new_shape(sizes or (size,))


def _like(
    input: Tensor, value: Any, memory_format: formats.memory_format | None, options: Options
) -> Tensor:
    layout = options.get("layout")
    if is_sparse(input) and layout in (None, input.layout) and not (value and input.is_sparse):
        kind, where = resolve({**options, "layout": None}, input._dtype, input._device)
        made = input.detach().to(where, kind, copy=True)
        return finish(
            made if value is None and not made.is_sparse else made.fill_(value or 0), options
        )
    if memory_format in (None, formats.preserve_format) and layout not in SPARSE_LAYOUTS:
        return _fill(
            input._spec.copied(*resolve(options, input._dtype, input._device)), value, options
        )
    order = (memory_format or formats.contiguous_format)._order(input.ndim)
    return _filled(input._spec.shape, value, options, input._dtype, input._device, order)


@public
def empty(
    *sizes: Sizes,
    size: Sizes | None = None,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """A tensor whose elements are whatever was in its memory.

    It saves the time of filling a tensor that is about to be overwritten.

    Example:
        >>> torch.empty(2, 3).shape
        torch.Size([2, 3])
    """
    shape = _shape(sizes, size)
    order = None if memory_format is None else memory_format._order(len(shape))
    return _filled(shape, None, options, order=order)


@public
def zeros(*sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]) -> Tensor:
    """A tensor of zeros.

    Example:
        >>> torch.zeros(2, 3)
        tensor([[0., 0., 0.],
                [0., 0., 0.]])
        >>> torch.zeros((2,), dtype=torch.int64)
        tensor([0, 0])
    """
    return _filled(_shape(sizes, size), 0, options)


@public
def ones(*sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]) -> Tensor:
    """A tensor of ones.

    Example:
        >>> torch.ones(2, 3)
        tensor([[1., 1., 1.],
                [1., 1., 1.]])
    """
    return _filled(_shape(sizes, size), 1, options)


@public
def full(size: Sequence[int], fill_value: Operand, **options: Unpack[Options]) -> Tensor:
    """A tensor of one value, whose type gives the dtype: bool, int64 or the default dtype.

    Args:
        size: The shape, as a sequence.

    Example:
        >>> torch.full((2, 2), 7)
        tensor([[7, 7],
                [7, 7]])
    """
    number = as_number(fill_value, "fill_value")
    return _filled(new_shape((size,)), number, options, scalar_dtype(number))


@public
def empty_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``empty`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> torch.empty_like(torch.ones(2, 3)).shape
        torch.Size([2, 3])
    """
    return _like(input, None, memory_format, options)


@public
def zeros_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``zeros`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> torch.zeros_like(torch.tensor([[1, 2, 3]]))
        tensor([[0, 0, 0]])
    """
    return _like(input, 0, memory_format, options)


@public
def ones_like(
    input: Tensor, *, memory_format: formats.memory_format | None = None, **options: Unpack[Options]
) -> Tensor:
    """``ones`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> torch.ones_like(torch.tensor([[4, 5, 6]]), dtype=torch.float32)
        tensor([[1., 1., 1.]])
    """
    return _like(input, 1, memory_format, options)


@public
def full_like(
    input: Tensor,
    fill_value: Operand,
    *,
    memory_format: formats.memory_format | None = None,
    **options: Unpack[Options],
) -> Tensor:
    """``full`` with the shape, dtype, device and layout of ``input``.

    Example:
        >>> torch.full_like(torch.ones(3), -torch.inf)
        tensor([-inf, -inf, -inf])
    """
    return _like(input, as_number(fill_value, "fill_value"), memory_format, options)


def new_empty(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``empty`` with this tensor's dtype and device.

    Example:
        >>> torch.ones(1, dtype=torch.float64).new_empty(2, 3).dtype
        torch.float64
    """
    return _filled(_shape(sizes, size), None, options, input._dtype, input._device)


def new_zeros(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``zeros`` with this tensor's dtype and device.

    Example:
        >>> torch.tensor([1, 2]).new_zeros(2, 3)
        tensor([[0, 0, 0],
                [0, 0, 0]])
    """
    return _filled(_shape(sizes, size), 0, options, input._dtype, input._device)


def new_ones(
    input: Tensor, *sizes: Sizes, size: Sizes | None = None, **options: Unpack[Options]
) -> Tensor:
    """``ones`` with this tensor's dtype and device.

    Example:
        >>> torch.tensor([True]).new_ones(3)
        tensor([True, True, True])
    """
    return _filled(_shape(sizes, size), 1, options, input._dtype, input._device)


def new_full(
    input: Tensor, size: Sequence[int], fill_value: Operand, **options: Unpack[Options]
) -> Tensor:
    """``full`` with this tensor's dtype and device.

    Args:
        size: The shape, as a sequence.

    Example:
        >>> torch.ones(1).new_full((3,), 7)
        tensor([7., 7., 7.])
    """
    number = as_number(fill_value, "fill_value")
    return _filled(new_shape((size,)), number, options, input._dtype, input._device)


@public
def scalar_tensor(s: Operand, **options: Unpack[Options]) -> Tensor:
    """A 0-d tensor, which has the default dtype whatever the type of the number.

    Args:
        s: The number.

    Example:
        >>> torch.scalar_tensor(3)
        tensor(3.)
    """
    return _filled((), as_number(s, "s"), options)
