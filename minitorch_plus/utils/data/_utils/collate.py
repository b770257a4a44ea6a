"""Joins a list of samples into a batch."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any, TypeAlias

import numpy as np

from ...._core.dtypes import float64
from ...._dispatch import is_sparse
from ...._ops.exports import as_tensor, stack, tensor
from ...._tensor import Tensor

__all__ = ["collate", "default_collate", "default_collate_fn_map", "default_convert"]

CollateMap: TypeAlias = dict[type | tuple[type, ...], Callable[..., Any]]

_NOT_NUMBERS = "SUO"  # NumPy's kinds for bytes, text and objects
_UNSUPPORTED = (
    "default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found {}"
)


def default_collate(batch: Sequence[Any]) -> Any:
    """Turns a list of samples into one sample of the same structure, with a batch dimension.

    Tensors and arrays are stacked, ints become an ``int64`` tensor and floats a ``float64`` one,
    and strings stay a sequence. Dicts, lists and named tuples are followed inwards; a plain tuple
    becomes a list.

    Example:
        >>> torch.utils.data.default_collate([{"x": 1, "name": "a"}, {"x": 2, "name": "b"}])
        {'x': tensor([1, 2]), 'name': ['a', 'b']}
    """
    return collate(batch, collate_fn_map=default_collate_fn_map)


def collate(batch: Sequence[Any], *, collate_fn_map: CollateMap | None = None) -> Any:
    """``default_collate`` with another table from a sample's type to its collating function."""
    first, table = batch[0], collate_fn_map or {}
    join = table.get(type(first)) or next(
        (join for kind, join in table.items() if isinstance(first, kind)), None
    )
    if join is not None:
        return join(batch, collate_fn_map=collate_fn_map)
    if isinstance(first, Mapping):
        fields = {key: [sample[key] for sample in batch] for key in first}
        return _mapping_like(
            first, {key: collate(each, collate_fn_map=table) for key, each in fields.items()}
        )
    if isinstance(first, Sequence) and not isinstance(first, str):
        if len(sizes := set(map(len, batch))) > 1:
            raise RuntimeError(
                f"each element in list of batch should be of equal size, not {sorted(sizes)}"
            )
        columns = zip(*batch, strict=True)
        return _sequence_like(first, [collate(each, collate_fn_map=table) for each in columns])
    raise TypeError(_UNSUPPORTED.format(type(first)))


def default_convert(data: Any) -> Any:
    """Turns the NumPy arrays and scalars within one sample into tensors, and leaves the rest.

    Example:
        >>> import numpy as np
        >>> torch.utils.data.default_convert({"x": np.arange(2), "y": 3})
        {'x': tensor([0, 1]), 'y': 3}
    """
    if isinstance(data, np.ndarray | np.generic):
        return data if data.dtype.kind in _NOT_NUMBERS else as_tensor(np.asarray(data))
    if isinstance(data, Mapping):
        return _mapping_like(data, {key: default_convert(data[key]) for key in data})
    if isinstance(data, Sequence) and not isinstance(data, str | bytes):
        return _sequence_like(data, [default_convert(item) for item in data])
    return data


def _mapping_like(model: Any, items: dict[Any, Any]) -> Any:
    try:
        if not isinstance(model, MutableMapping):
            return type(model)(items)
        result = copy.copy(model)  # keeps what else a subclass holds
        result.update(items)
        return result
    except TypeError:
        return items


def _sequence_like(model: Any, items: list[Any]) -> Any:
    if isinstance(model, tuple) or type(model) is list:
        return type(model)(*items) if hasattr(model, "_fields") else items
    try:
        if not isinstance(model, MutableSequence):
            return type(model)(items)
        result = copy.copy(model)
        for index, item in enumerate(items):
            result[index] = item
        return result
    except TypeError:
        return items


def collate_tensor_fn(batch: Sequence[Tensor], *, collate_fn_map: object = None) -> Tensor:
    """Stacks tensors."""
    if is_sparse(batch[0]):
        raise RuntimeError("default_collate can't batch sparse tensors; give a collate_fn")
    return stack(batch)


def _collate_arrays(batch: Sequence[Any], *, collate_fn_map: CollateMap | None = None) -> Any:
    if batch[0].dtype.kind in _NOT_NUMBERS:
        raise TypeError(_UNSUPPORTED.format(batch[0].dtype))
    return collate([as_tensor(array) for array in batch], collate_fn_map=collate_fn_map)


def _collate_numbers(batch: Sequence[Any], *, collate_fn_map: object = None) -> Tensor:
    return tensor(batch)


def _collate_floats(batch: Sequence[float], *, collate_fn_map: object = None) -> Tensor:
    return tensor(batch, dtype=float64)


def _collate_text(batch: Sequence[Any], *, collate_fn_map: object = None) -> Sequence[Any]:
    return batch


#: What ``default_collate`` does with each type. Add an entry to teach it another.
default_collate_fn_map: CollateMap = {
    Tensor: collate_tensor_fn,
    np.ndarray: _collate_arrays,
    (np.bool_, np.number): _collate_numbers,
    float: _collate_floats,
    int: _collate_numbers,
    str: _collate_text,
    bytes: _collate_text,
}
