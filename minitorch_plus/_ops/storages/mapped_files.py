"""Tensors over the raw bytes of a file."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from ..._core import CPU, Array
from ..._core.device import DeviceLike, usable_device
from ..._core.dtype import QUANTIZED, dtype as DType
from ..._core.dtypes import ENUM_TO_DTYPE, DTypeLike, as_dtype, get_default_dtype
from ..._core.layout import layout as Layout, strided
from ..._core.storage import Storage
from ..._dispatch import Tensor, public
from ..._dispatch.memory import adopt
from ..arguments import as_int
from .mapping import lock_pages, map_bytes
from .opening import open_unlocked
from .pinned_storage import PinnedStorage
from .sharing import note_shared

FilePath: TypeAlias = str | os.PathLike[str]


def _element_type(given: DTypeLike | int) -> DType:
    if isinstance(given, int | np.integer):
        if given not in ENUM_TO_DTYPE:
            raise ValueError(f"{given} is not the number of a dtype: {sorted(ENUM_TO_DTYPE)}")
        return ENUM_TO_DTYPE[int(given)]
    return as_dtype(given)


def _flat(raw: Array, kind: DType, pinned: bool) -> Tensor:
    if kind._category == QUANTIZED:
        raise ValueError(f"raw bytes have no scale, so can't be {kind}; read them as {kind._numpy}")
    tensor = adopt(raw.view(kind._numpy), kind, private=True)
    (PinnedStorage(raw) if pinned else Storage(raw)).admit(tensor)
    return tensor


@public
def from_file(
    filename: FilePath,
    shared: bool | None = None,
    size: int | None = 0,
    *,
    dtype: DTypeLike | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A 1-d tensor over the first ``size`` elements of a file, mapped into memory.

    If ``shared``, writes reach the file, which is made or lengthened as needed. Otherwise they
    stay in this process. ``pin_memory`` locks the pages in memory.
    """
    kind = get_default_dtype() if dtype is None else as_dtype(dtype)
    if layout not in (None, strided) or usable_device(device or CPU) is not CPU:
        raise RuntimeError(f"a mapped tensor is dense and on the CPU, not {layout} on {device}")
    if shared and sys.platform == "emscripten":
        raise RuntimeError("shared=True can't work in a browser, where a mapping is only a copy")
    length = as_int(size or 0) * kind.itemsize
    if length < 0:
        raise RuntimeError(f"size must not be negative, but is {size}")
    try:
        descriptor = open_unlocked(
            os.path.expanduser(filename), os.O_RDWR | os.O_CREAT if shared else os.O_RDONLY
        )
    except OSError as error:
        raise RuntimeError(f"unable to open file <{filename}>: {error.strerror}") from error
    try:
        if (found := os.fstat(descriptor).st_size) < length:
            if not shared:
                raise RuntimeError(
                    f"file <{filename}> size <{found}> is smaller than the required mapping "
                    f"size <{length}>"
                )
            os.ftruncate(descriptor, length)
        raw = map_bytes(descriptor, 0, length, bool(shared))
        tensor = _flat(raw, kind, pin_memory)
        if shared:
            note_shared(tensor._shared_storage(), descriptor)
    finally:
        os.close(descriptor)
    if pin_memory:
        lock_pages(raw)
    return tensor.requires_grad_(requires_grad)


@public
def tensors_from_file(
    path: FilePath,
    tensors: Iterable[tuple[DTypeLike | int, int, int]],
    offset: int = 0,
    pin: bool = False,
) -> list[Tensor]:
    """1-d tensors over one mapping of a file. Writes to them don't reach the file.

    Args:
        path: The file.
        tensors: ``(dtype, byte_offset, byte_length)`` for each. A dtype may be given as its
            number in ``ENUM_TO_DTYPE``.
        offset: The byte of the file at which the mapping starts, and from which offsets count.
        pin: Locks the pages in memory, or raises an error that gives the limit which forbids it.
    """
    parts = [
        (_element_type(kind), as_int(start, "byte_offset"), as_int(length, "byte_length"))
        for kind, start, length in tensors
    ]
    offset = as_int(offset, "offset")
    with open(os.path.expanduser(path), "rb", opener=open_unlocked) as file:
        size = os.fstat(file.fileno()).st_size
        if not 0 <= offset <= size:
            raise ValueError(f"offset {offset} is outside {path}, which has {size} bytes")
        for kind, start, length in parts:
            if min(start, length) < 0 or offset + start + length > size:
                raise ValueError(
                    f"{length} bytes at {start} after offset {offset} are outside {path}, "
                    f"which has {size} bytes"
                )
            if length % kind.itemsize:
                raise ValueError(f"{length} bytes are not a whole number of {kind}")
        end = max((start + length for _, start, length in parts), default=0)
        raw = map_bytes(file.fileno(), offset, end)
    if pin:
        lock_pages(raw)
    return [_flat(raw[start : start + length], kind, pin) for kind, start, length in parts]
