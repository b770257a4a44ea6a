"""New blocks of memory, for the constructors of storages."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from ..._core.device import DeviceLike
from ..._core.dtype import dtype as DType
from ..._core.dtypes import dtype_of
from ..._core.storage import Storage
from ..._dispatch import Tensor
from ..creation.filled import empty
from ..creation.from_data import tensor


def flat_tensor(contents: Any, kind: DType, device: DeviceLike | None) -> Tensor:
    """The elements of a new storage, from their number or a sequence of them."""
    plain = dtype_of(kind._numpy)
    if isinstance(contents, int | np.integer):
        return empty(int(contents), dtype=plain, device=device)
    made = tensor(list(contents), dtype=plain, device=device)
    if made.ndim != 1:
        raise TypeError(f"a storage is made from a flat sequence, not shape {list(made.shape)}")
    return made


def block_from_buffer(
    buffer: Any, kind: DType, byte_order: str, count: int, offset: int
) -> Storage:
    """A copy of ``count`` elements of a buffer (all of them, if negative), in native order."""
    raw = np.frombuffer(buffer, np.uint8)
    if byte_order not in ("native", "little", "big"):
        raise ValueError(f"byte_order must be 'native', 'little' or 'big', not {byte_order!r}")
    if not 0 <= offset <= raw.size:
        raise ValueError(f"offset {offset} is outside a buffer of {raw.size} bytes")
    length = raw.size - offset if count < 0 else count * kind.itemsize
    if length % kind.itemsize or offset + length > raw.size:
        raise ValueError(
            f"can't take {length} bytes as {kind} from the {raw.size - offset} after the offset"
        )
    block = Storage(raw[offset : offset + length].copy())
    if byte_order not in ("native", sys.byteorder):
        swap_bytes(block, kind)
    return block


def swap_bytes(block: Storage, kind: DType) -> None:
    """Reverses the bytes of each number in a block."""
    block.bytes().view(f"u{kind.to_real().itemsize}").byteswap(inplace=True)
