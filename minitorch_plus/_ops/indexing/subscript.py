"""What ``x[key]`` and ``x[key] = value`` mean."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from ..._core import CPU, SPARSE, Symbolic, TensorData, dtypes
from ..._core.arrays import MAX_DIMS
from ..._dispatch import Tensor, bind, is_tensor
from ..arguments import as_int, as_number, fill_number
from ..creation.from_data import tensor
from ..views.narrow import Narrow
from ..views.subscripted import WHOLE, Slice, check_step
from .index import Index, index
from .index_put import index_put_
from .index_select import IndexSelect
from .keys import Indices


def getitem(input: Tensor, key: Any) -> Tensor:
    """Integers, slices, None and ``...`` give a view; tensors and lists give a copy."""
    shape = input._spec.shape
    if type(key) is tuple:
        if (plain := _plain_key(key)) is not None:
            return bind(Slice(plain), input)
        if 1 < len(key) <= len(shape) and input._device is CPU and all(map(_is_places, key)):
            return bind(Index(), input, *key)  # how each row's label is picked
    if type(key) is int and shape and -shape[0] <= key < shape[0]:
        return bind(Narrow(0, None), input, key % shape[0])
    if shape and _is_places(key):
        if key._device is not input._device:
            return index(input, [key])
        return bind(IndexSelect(0, True), input, key)  # how every batch of data is taken
    basic, indices = split_key(input, key)
    if indices is None:
        return bind(Slice(basic), input)
    return index(_view(input, basic), indices)


def setitem(input: Tensor, key: Any, value: Any) -> None:
    """Writes a number or a tensor to the elements that ``key`` names."""
    if key is False:
        return
    if input._spec.form == SPARSE:  # whose parts are copies
        raise TypeError(f"Cannot assign to a sparse tensor (layout {input.layout})")
    if isinstance(value, np.ndarray):
        value = tensor(value, device=input._device)
    elif not is_tensor(value):
        number = as_number(value, "a value assigned to a Tensor")
        if input._dtype._narrow:  # a mask of -1e9 is to become -inf, not an error
            value = input.new_full((), number, dtype=dtypes.complex128)
        else:
            value = fill_number(number, input._dtype)
    basic, indices = split_key(input, key)
    target = _view(input, basic)
    if indices is not None:
        if is_tensor(value) and not value.ndim and value._storage is target._storage is not None:
            value = value.clone()  # as in `x[mask] = x[0]`
        index_put_(target, indices, value if is_tensor(value) else target.new_full((), value))
    elif not is_tensor(value) or not value._spec.ndim:
        target.fill_(value)
    else:
        while value.ndim > target.ndim and value.shape[0] == 1:
            value = value[0]
        target.copy_(value)


def delitem(input: Tensor, key: Any) -> None:
    """A tensor's size is fixed."""
    raise TypeError("Tensor does not support deleting items")


def _view(input: Tensor, basic: tuple[Any, ...]) -> Tensor:
    if all(item is ... or item == WHOLE for item in basic) and len(basic) <= input.ndim:
        return input
    return bind(Slice(basic), input)


def split_key(input: Tensor, key: Any) -> tuple[tuple[Any, ...], Indices | None]:
    """A key for a view, and then the index tensors, if any, to apply to that view.

    Taking the view first is what makes ``x[0, :, [0, 1]]`` differ from NumPy's.
    """
    if type(key) is slice:
        check_step(_read_slice(key))
    if (plain := _plain_key(key if type(key) is tuple else (key,))) is not None:
        return plain, None
    shape = input._spec.shape
    items = [_read_item(item, input) for item in (key if _is_several(key) else (key,))]
    spare = len(shape) - sum(map(_dims_taken, items))
    if spare < 0:
        raise IndexError(f"too many indices for tensor of dimension {len(shape)}")
    basic: list[Any] = []
    indices: list[Tensor | None] = []
    for item in items:
        taken = _dims_taken(item)
        if type(item) is int or isinstance(item, Symbolic):
            basic.append(item)
        elif item is ...:
            taken, spare = spare, 0
            basic += [WHOLE] * taken
            indices += [None] * taken
        elif type(item) is bool:
            basic.append(None)
            indices.append(input.new_zeros((int(item),), dtype=dtypes.int64))
        elif is_tensor(item):
            basic += [WHOLE] * taken
            indices.append(item)
        else:
            basic.append(item if item is None else _read_slice(item))
            indices.append(None)
    if len(indices) > MAX_DIMS:
        raise IndexError(f"a tensor has at most {MAX_DIMS} dimensions, not {len(indices)}")
    return tuple(basic), indices if any(item is not None for item in indices) else None


def _plain_key(key: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """The key for a view, if this one has only ints, slices, None and ``...``."""
    items = []
    for item in key:
        if type(item) is slice:
            item = item.start, item.stop, item.step
            for bound in item:
                if bound is not None and type(bound) is not int:
                    return None
        elif type(item) is not int and item is not None and item is not ...:
            return None
        items.append(item)
    return tuple(items)


def _is_several(key: Any) -> bool:
    """A tuple is several indices. So, as in old NumPy, is a short list of non-integers."""
    if isinstance(key, tuple):
        return True
    nested = (list, tuple, slice, np.ndarray, TensorData, type(None), type(...))
    return isinstance(key, list) and len(key) < 32 and any(isinstance(k, nested) for k in key)


def _read_item(item: Any, input: Tensor) -> Any:
    """One part of a key as an int, bool, slice, None, Ellipsis or tensor."""
    if item is None or item is ... or type(item) in (int, bool, slice):
        return item
    if isinstance(item, list | tuple | range | np.ndarray | np.bool_):
        item = tensor(item, device=input._device)
        item = item if _is_mask(item) else item.long()
    if is_tensor(item):
        if item._spec.ndim or item._dtype._differentiable:
            return item
        return bool(item) if _is_mask(item) else item.item()
    if not hasattr(item, "__index__"):
        error = TypeError if isinstance(item, str) else IndexError
        raise error(f"only integers, slices, `...`, None and tensors are valid indices: {item!r}")
    return operator.index(item)


def _read_slice(item: slice) -> tuple[int | None, ...]:
    bounds = item.start, item.stop, item.step
    return tuple([n if n is None else as_int(n, "a slice index") for n in bounds])


def _is_places(item: Any) -> bool:
    return isinstance(item, TensorData) and item._dtype is dtypes.int64 and item._spec.ndim > 0


def _is_mask(item: Tensor) -> bool:
    return item._dtype in (dtypes.bool_, dtypes.uint8)


def _dims_taken(item: Any) -> int:
    if type(item) in (int, slice) or isinstance(item, Symbolic):
        return 1
    return (item.ndim if _is_mask(item) else 1) if is_tensor(item) else 0
