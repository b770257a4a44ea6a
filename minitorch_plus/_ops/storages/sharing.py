"""Memory that several processes see: a mapping of a file, whose descriptor can be sent to them."""

from __future__ import annotations

import os
import sys
import weakref
from typing import Any

from ..._core import CPU, Shape, spec_of
from ..._core.dtype import dtype as DType
from ..._core.exposure import expose
from ..._core.storage import Storage
from ..._dispatch import Tensor, is_sparse
from ..._dispatch.memory import adopt, storage_of, tensor_in
from .mapping import map_bytes

_descriptors: weakref.WeakKeyDictionary[Storage, int] = weakref.WeakKeyDictionary()
_by_file: weakref.WeakValueDictionary[Shape, Storage] = weakref.WeakValueDictionary()


def is_shared(input: Tensor) -> bool:
    """Whether other processes can share the tensor's memory."""
    return input.is_cuda or (input._storage is not None and input._storage in _descriptors)


def share_memory_(input: Tensor) -> Tensor:
    """Moves the tensor, and all its views, to memory that other processes can share.

    A child process then sees the same memory, whether it inherits the tensor or is sent it through
    ``multiprocessing``. Arrays taken earlier with ``numpy()`` keep the old memory.
    """
    if is_shared(input):
        return input
    if is_sparse(input) or input.is_quantized:
        raise NotImplementedError(f"sharing needs a dense, unquantised tensor, not {input.type()}")
    storage = storage_of(input)
    contents = storage.bytes()
    with _nameless_file() as file:
        file.write(contents.data)  # unlike a write to the mapping, this reports a lack of space
        file.flush()
        storage.move_to(map_bytes(file.fileno(), 0, contents.size, shared=True))
        note_shared(storage, file.fileno())
    return input


def _nameless_file() -> Any:
    import tempfile

    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("tensor"), "r+b")
    return tempfile.TemporaryFile()


def note_shared(storage: Storage, descriptor: int) -> None:
    """Records that a storage maps the start of an open file, and lets it travel as that file."""
    from multiprocessing.reduction import ForkingPickler

    storage.movable = False
    expose(storage.array)
    _descriptors[storage] = own = os.dup(descriptor)
    _by_file[_identity(own, storage.array.nbytes)] = storage
    weakref.finalize(storage, os.close, own)
    ForkingPickler.register(type(adopt(storage.array)), _send)


def _identity(descriptor: int, length: int) -> Shape:
    status = os.fstat(descriptor)
    return status.st_dev, status.st_ino, length


def _send(tensor: Tensor) -> Any:
    storage = tensor._storage
    if storage is None or storage not in _descriptors:
        return tensor.__reduce_ex__(2)
    place = tensor._spec.shape, tensor._spec.strides, tensor._offset, tensor._spec.flip
    handle = _lend(_descriptors[storage])
    arguments = handle, storage.array.nbytes, tensor._dtype, place, tensor.requires_grad
    return _receive, arguments, vars(tensor) or None


def _receive(
    handle: Any, length: int, kind: DType, place: tuple[Any, ...], requires_grad: bool
) -> Tensor:
    descriptor = _take(handle)
    try:
        storage = _by_file.get(_identity(descriptor, length))
        if storage is None:
            storage = Storage(map_bytes(descriptor, 0, length, shared=True))
            note_shared(storage, descriptor)
    finally:
        os.close(descriptor)
    shape, strides, offset, flip = place
    tensor = tensor_in(storage, spec_of(shape, kind, CPU, strides, flip=flip), offset)
    return tensor.requires_grad_(requires_grad)


def _lend(descriptor: int) -> Any:
    """What a file is pickled as, for ``_take`` in another process."""
    from multiprocessing import reduction

    if sys.platform != "win32":
        return reduction.DupFd(descriptor)
    import _winapi
    import msvcrt

    access = _winapi.FILE_GENERIC_READ | _winapi.FILE_GENERIC_WRITE
    return reduction.DupHandle(msvcrt.get_osfhandle(descriptor), access)


def _take(handle: Any) -> int:
    if sys.platform != "win32":
        return int(handle.detach())
    import msvcrt

    return msvcrt.open_osfhandle(handle.detach(), os.O_NOINHERIT)
