"""For torch-geometric: runs of a sorted index, given by the offsets at which they start."""

from __future__ import annotations

import math

from .._core.dtypes import int32, int64
from .._ops.exports import arange, repeat_interleave, searchsorted, stack
from .._tensor import Tensor

# What a segment starts from, unless the caller says.
_IDENTITY = {"sum": 0, "prod": 1, "mean": 0, "amax": -math.inf, "amin": math.inf}


def _convert_indices_from_coo_to_csr(
    input: Tensor, size: int, *, out_int32: bool = False
) -> Tensor:
    return searchsorted(input, arange(size + 1, device=input.device), out_int32=out_int32)


def _convert_indices_from_csr_to_coo(
    crow_indices: Tensor, col_indices: Tensor, *, out_int32: bool = False, transpose: bool = False
) -> Tensor:
    pair = [repeat_interleave(crow_indices.diff()), col_indices]
    return stack(pair[::-1] if transpose else pair).to(int32 if out_int32 else int64)


def _segment_reduce(
    data: Tensor, reduce: str, *, offsets: Tensor, initial: float | None = None
) -> Tensor:
    """Along the first dimension, between the places of a vector of offsets."""
    reduce = f"a{reduce}" if reduce in ("max", "min") else reduce
    if reduce not in _IDENTITY or offsets.ndim != 1:
        raise RuntimeError(
            f"segment_reduce takes one of {list(_IDENTITY)} and a vector of offsets, "
            f"not {reduce!r} and shape {list(offsets.shape)}"
        )
    lengths, data = offsets.diff(), data[int(offsets[0]) : int(offsets[-1])]
    across = -1, *[1] * (data.ndim - 1)
    index = repeat_interleave(lengths).long().view(across).expand_as(data)
    how = "sum" if reduce == "mean" else reduce
    start = data.new_full(
        (len(lengths), *data.shape[1:]), _IDENTITY[how] if initial is None else initial
    )
    result = start.scatter_reduce(0, index, data, how)
    if reduce != "mean":
        return result
    return result / (lengths if initial is None else lengths.clamp(min=1)).view(across)
