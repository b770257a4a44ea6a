"""Memory that several processes see: a mapping of a file, whose descriptor can be sent to them."""

from __future__ import annotations

import gc
import os
import weakref
from typing import TYPE_CHECKING, Any

from ...core.arrays import Shape
from ...core.device import CPU
from ...core.dtype import dtype as DType
from ...core.dtypes import uint8
from ...core.storage import Storage
from ...engine.link import is_tensor, wrap
from .mapping import map_bytes

if TYPE_CHECKING:
    from ..._tensor import Tensor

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
    if input.is_sparse or input.is_quantized or os.name != "posix":
        raise NotImplementedError(
            f"sharing needs a dense, unquantised tensor on Unix, not {input.type()} on {os.name}"
        )
    input._array  # noqa: B018 (a hidden layout must end before the storage is read)
    old = Storage(input._shared_storage().array)
    contents = old.bytes()
    with _nameless_file() as file:
        file.write(contents.data)  # unlike a write to the mapping, this reports a lack of space
        file.flush()
        block = map_bytes(file.fileno(), 0, contents.size, shared=True)
        storage, tensors = _users(input)
        storage.array = block
        for tensor in tensors:
            array = old.array if tensor._data is None else tensor._data
            offset = old.byte_offset(array) if array.size else 0
            tensor._data = storage.view(array.dtype, array.shape, array.strides, offset)
        note_shared(storage, file.fileno())
    return input


def _nameless_file() -> Any:
    import tempfile

    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("tensor"), "r+b")
    return tempfile.TemporaryFile()


def _users(input: Tensor) -> tuple[Storage, list[Tensor]]:
    """A tensor's storage, and every tensor over it.

    A storage keeps no list of them, which would slow every view, so the collector is asked. That
    is slow too, and is spared when the storage dies as soon as this tensor lets go of it.
    """
    watched = weakref.ref(input._shared_storage())
    input._storage = None
    storage = watched()
    others = [] if storage is None else [t for t in gc.get_referrers(storage) if is_tensor(t)]
    input._storage = storage
    return input._shared_storage(), [input, *others]


def note_shared(storage: Storage, descriptor: int) -> None:
    """Records that a storage maps the start of an open file, and lets it travel as that file."""
    from multiprocessing.reduction import ForkingPickler

    _descriptors[storage] = own = os.dup(descriptor)
    _by_file[_identity(own, storage.array.nbytes)] = storage
    weakref.finalize(storage, os.close, own)
    ForkingPickler.register(type(wrap(None, CPU, uint8)), _send)


def _identity(descriptor: int, length: int) -> Shape:
    status = os.fstat(descriptor)
    return status.st_dev, status.st_ino, length


def _send(tensor: Tensor) -> Any:
    from multiprocessing.reduction import DupFd

    storage = tensor._storage
    if storage is None or storage not in _descriptors:
        return tensor.__reduce_ex__(2)
    array = tensor._array
    place = array.shape, array.strides, storage.byte_offset(array) if array.size else 0
    handle = DupFd(_descriptors[storage])
    arguments = handle, storage.array.nbytes, tensor._dtype, place, tensor.requires_grad
    return _receive, arguments, vars(tensor) or None


def _receive(
    handle: Any, length: int, kind: DType, place: tuple[Shape, Shape, int], requires_grad: bool
) -> Tensor:
    descriptor = handle.detach()
    try:
        storage = _by_file.get(_identity(descriptor, length))
        if storage is None:
            storage = Storage(map_bytes(descriptor, 0, length, shared=True))
            note_shared(storage, descriptor)
    finally:
        os.close(descriptor)
    tensor = wrap(storage.view(kind._numpy, *place), CPU, kind)
    tensor._storage = storage
    return tensor.requires_grad_(requires_grad)
