"""Pickles a batch so that the memory of its tensors can travel apart from the rest."""

from __future__ import annotations

import pickle
from typing import Any

from ...._core.dtype import QUANTIZED, dtype
from ...._core.dtypes import int16, int32, uint8
from ...._dispatch import is_sparse
from ...._ops.exports import from_numpy
from ...._tensor import Tensor

_SAME_SIZE = {1: uint8, 2: int16, 4: int32}


class BatchPickler(pickle.Pickler):
    """Reduces a plain tensor to an array, whose memory NumPy offers out of band."""

    def reducer_override(self, obj: Any) -> Any:
        if type(obj) is not Tensor or obj.requires_grad or is_sparse(obj) or not obj.is_cpu:
            return NotImplemented
        kind = obj.dtype
        if vars(obj) or kind._category == QUANTIZED:
            return NotImplemented
        if kind._narrow:  # NumPy exports no buffer for most of these
            obj = obj.view(_SAME_SIZE[kind.itemsize])
        array = obj.numpy(force=True)
        if not array.flags.writeable or not (array.flags.forc or obj.dim() > 2):
            array = array.copy()
        return _rebuild, (array, kind)


def _rebuild(array: Any, kind: dtype) -> Tensor:
    tensor = from_numpy(array)
    return tensor if tensor.dtype is kind else tensor.view(kind).detach()
