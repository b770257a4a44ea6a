"""Tensors over the raw bytes of a file."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ...core.arrays import Array, address
from ...core.device import CPU, DeviceLike, usable_device
from ...core.dtype import QUANTIZED
from ...core.dtype import dtype as DType
from ...core.dtypes import ENUM_TO_DTYPE, DTypeLike, as_dtype, get_default_dtype
from ...core.layout import layout as Layout
from ...core.layout import strided
from ...engine.link import wrap
from ..arguments import as_int
from .mapped_storage import MappedStorage

if TYPE_CHECKING:
    from ..._tensor import Tensor

FilePath: TypeAlias = str | os.PathLike[str]

_LINUX_NORESERVE = 0x4000  # without it, a private mapping can't be larger than memory and swap


def map_bytes(descriptor: int, start: int, length: int, shared: bool = False) -> Array:
    """Part of an open file, as uint8. Unless it is ``shared``, writes stay in this process."""
    import mmap

    if not length:
        return np.empty(0, np.uint8)
    lead = start % mmap.ALLOCATIONGRANULARITY
    if sys.platform == "linux" and not shared:
        flags = mmap.MAP_PRIVATE | getattr(mmap, "MAP_NORESERVE", _LINUX_NORESERVE)
        mapping = mmap.mmap(descriptor, lead + length, flags, offset=start - lead)
    else:
        access = mmap.ACCESS_WRITE if shared else mmap.ACCESS_COPY
        mapping = mmap.mmap(descriptor, lead + length, access=access, offset=start - lead)
    return np.frombuffer(mapping, np.uint8, length, lead)


def _lock_pages(block: Array) -> None:
    import ctypes

    if sys.platform == "win32":
        raise RuntimeError("pages can't be pinned on Windows")
    import resource

    mlock = ctypes.CDLL(None, use_errno=True).mlock
    if block.size and mlock(ctypes.c_void_p(address(block)), ctypes.c_size_t(block.size)):
        limit = resource.getrlimit(resource.RLIMIT_MEMLOCK)[0]
        allowed = "unlimited" if limit == resource.RLIM_INFINITY else f"{limit} bytes"
        raise RuntimeError(
            f"can't pin {block.size} bytes: {os.strerror(ctypes.get_errno())}. The limit on locked "
            f"memory (RLIMIT_MEMLOCK) is {allowed}; raise it with `ulimit -l`, or don't pin"
        )


def _element_type(given: DTypeLike | int) -> DType:
    if isinstance(given, int | np.integer):
        if given not in ENUM_TO_DTYPE:
            raise ValueError(f"{given} is not the number of a dtype: {sorted(ENUM_TO_DTYPE)}")
        return ENUM_TO_DTYPE[int(given)]
    return as_dtype(given)


def _flat(raw: Array, kind: DType, shared: bool, pinned: bool) -> Tensor:
    if kind._category == QUANTIZED:
        raise ValueError(f"raw bytes have no scale, so can't be {kind}; read them as {kind._numpy}")
    tensor = wrap(raw.view(kind._numpy), CPU, kind)
    tensor._storage = MappedStorage(raw, shared, pinned)
    return tensor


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
    length = as_int(size or 0) * kind.itemsize
    if length < 0:
        raise RuntimeError(f"size must not be negative, but is {size}")
    try:
        descriptor = os.open(filename, os.O_RDWR | os.O_CREAT if shared else os.O_RDONLY, 0o666)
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
    finally:
        os.close(descriptor)
    if pin_memory:
        _lock_pages(raw)
    return _flat(raw, kind, bool(shared), pin_memory).requires_grad_(requires_grad)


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
    with open(path, "rb") as file:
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
        _lock_pages(raw)
    return [_flat(raw[start : start + length], kind, False, pin) for kind, start, length in parts]
