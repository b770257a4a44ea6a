"""Takes a whole batch from a ``TensorDataset`` with one index."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...._core.dtypes import bool_, float16, float32, float64, int16, int32, int64, uint8
from ...._dispatch import is_sparse
from ...._ops.exports import from_numpy
from ...._tensor import Tensor
from ..dataset import Subset, TensorDataset
from .collate import collate_tensor_fn, default_collate_fn_map

_SMALL = 1 << 20  # bytes
_NUMPYS_OWN = {bool_, uint8, int16, int32, int64, float16, float32, float64}


def holds_plain_rows(dataset: Any) -> bool:
    """Whether ``take_rows`` gives what collating the samples one by one would."""
    while type(dataset) is Subset:
        dataset = dataset.dataset
    return (
        getattr(type(dataset), "__getitem__", None) is TensorDataset.__getitem__
        and not hasattr(dataset, "__getitems__")
        and default_collate_fn_map.get(Tensor) is collate_tensor_fn
        and all(type(tensor) is Tensor and not is_sparse(tensor) for tensor in dataset.tensors)
    )


def take_rows(dataset: Any, indices: Any) -> list[Tensor] | None:
    """The batch at some indices, or None unless they are a list of integers."""
    if type(indices) is not list or not indices or not isinstance(indices[0], int | np.integer):
        return None
    while type(dataset) is Subset:
        dataset, indices = dataset.dataset, list(map(dataset.indices.__getitem__, indices))
    rows = np.array(indices)
    if rows.dtype != np.int64 or rows.ndim != 1:
        return None
    return [_rows_of(tensor, rows) for tensor in dataset.tensors]


def _rows_of(tensor: Tensor, rows: Any) -> Tensor:
    # For a small batch, the indexing op's checks would cost more than the copy.
    if tensor.is_cpu and not tensor.requires_grad and tensor.dtype in _NUMPYS_OWN:
        array = tensor.numpy()
        if array.flags.c_contiguous and array.strides[0] * len(rows) < _SMALL:
            return from_numpy(array.take(rows, 0))
    return tensor[from_numpy(rows)].contiguous()
