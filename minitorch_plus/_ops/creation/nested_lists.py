"""Reads nested sequences of numbers, and infers their dtype as PyTorch does."""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any

import numpy as np

from ..._core import Array, Shape, TensorData, dtypes
from ..._core.arrays import MAX_DIMS
from ..._core.dtype import dtype as DType
from ..._core.promotion import promote_types, scalar_dtype
from ..._dispatch import is_tensor
from ..._dispatch.memory import read
from ..._kernels.allocation import empty
from ..._kernels.reference.copying import copy, copy_into
from ..._kernels.transfer import to_host
from ..arguments import fill_number

_PLAIN: set[type] = {bool, int, float, complex}
_SURELY_FITS = 1 << 26


def read_nested(data: Any, kind: DType | None) -> Array:
    """The data as a new array. It goes level by level, so no depth of nesting recurses."""
    if type(data) in _PLAIN:
        own = scalar_dtype(data)
        return _from_numbers([data], own, kind or own).reshape(())
    shape = _leading_shape(data)
    level = [data]
    for dim, size in enumerate(shape):
        if all(isinstance(item, np.ndarray | TensorData) for item in level):
            return _joined(level, shape[:dim], shape[dim:], kind)
        for item in level:
            if not _is_sequence(item):
                raise TypeError(f"expected a sequence at dim {dim}, not {item!r}")
            if len(item) != size:
                raise ValueError(
                    f"expected sequence of length {size} at dim {dim} (got {len(item)})"
                )
        level = list(itertools.chain.from_iterable(level))
    types = set(map(type, level))
    if types <= _PLAIN:
        found = [scalar_dtype(plain()) for plain in types]
    else:
        found = list({_element_dtype(item, len(shape)) for item in level})
        level = [item.item() if hasattr(item, "item") else item for item in level]
    own = functools.reduce(promote_types, found) if found else dtypes.get_default_dtype()
    return _from_numbers(level, own, kind or own).reshape(shape)


def _is_sequence(item: Any) -> bool:
    if isinstance(item, np.ndarray | TensorData):
        return bool(_values(item).ndim)
    if isinstance(item, str):
        raise TypeError(f"a tensor can't hold the string {item[:40]!r}")
    return (
        hasattr(type(item), "__len__")
        and hasattr(item, "__getitem__")
        and not hasattr(item, "keys")
    )


def _values(item: Any) -> Array:
    return read(item) if is_tensor(item) else item


def _leading_shape(data: Any) -> Shape:
    """The shape that the first element at each depth implies."""
    shape: list[int] = []
    enclosing: list[Any] = []
    while _is_sequence(data) and not (shape and is_tensor(data) and data.numel() == 1):
        if len(shape) == MAX_DIMS:
            raise ValueError(f"too many dimensions '{type(data).__name__}': over {MAX_DIMS}")
        if any(data is outer for outer in enclosing):
            raise ValueError(f"a {type(data).__name__} that contains itself can't become a tensor")
        enclosing.append(data)
        shape.append(len(data))
        if not shape[-1]:
            break
        data = next(iter(data))
    # Lists that share their rows can imply more than memory holds: a reference and a value each.
    if math.prod(sizes := [size for size in shape if size]) > _SURELY_FITS:
        empty(sizes, np.complex128)
    return tuple(shape)


def _joined(parts: list[Any], outer: Shape, inner: Shape, kind: DType | None) -> Array:
    arrays = [to_host(_values(part)) for part in parts]
    own = functools.reduce(promote_types, {dtypes.dtype_of(array.dtype) for array in arrays})
    result = empty((len(arrays), *inner), (kind or own)._numpy)
    for row, array in zip(result, arrays, strict=True):
        if array.shape != inner:
            raise ValueError(f"expected shape {inner} at dim {len(outer)} (got {array.shape})")
        copy_into(row, array)
    return result.reshape(outer + inner)


def _element_dtype(item: Any, ndim: int) -> DType:
    if isinstance(item, np.ndarray | np.generic | TensorData) and not isinstance(item, str):
        if _values(item).size != 1:
            raise ValueError(f"expected a number at dim {ndim}, not shape {_values(item).shape}")
        return dtypes.dtype_of(_values(item).dtype)
    if _is_sequence(item):
        raise TypeError(f"expected a number at dim {ndim}, not a {type(item).__name__}")
    if not isinstance(item, int | float | complex):
        raise RuntimeError(f"Could not infer dtype of {type(item).__name__}")
    return scalar_dtype(item)


def _from_numbers(numbers: list[Any], own: DType, kind: DType) -> Array:
    if own.is_complex and not kind.is_complex and kind is not dtypes.bool_:
        raise TypeError(f"complex numbers can't be stored as {kind}")
    if kind._narrow:
        return copy(np.array(numbers, complex if kind.is_complex else float), kind._numpy)
    try:
        return np.array(numbers, kind._numpy)
    except (OverflowError, ValueError):
        if kind is dtypes.int64 and not own._differentiable:
            raise ValueError(f"Overflow when unpacking long: {max(numbers, key=abs)}") from None
        return np.array([fill_number(number, kind) for number in numbers], kind._numpy)
