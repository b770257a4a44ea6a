"""The memory that a tensor and its views share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast
from weakref import ref

import numpy as np

from .arrays import Array, namespace
from .gpu_streams import hand_over, streams_in_use
from .promise import Promise
from .released_memory import ReleasedMemory
from .spec import HIDDEN, PLAIN, Spec
from .strides import is_dense, span

if TYPE_CHECKING:
    from threading import RLock

    from .tensor_data import TensorData


class Storage:
    """A block of memory, held as the array that covers all of it; None on the meta device.

    Tensors share memory exactly when they share this object. It is made on first need, so
    that a plain result costs nothing. It knows its tensors, so that they can follow a move.

    Attributes:
        movable: False for memory that is pinned, or that other processes see.
        has_shrunk: Some of its tensors may reach past the end. Those hold a ``ReleasedMemory``.
        handle: The ``UntypedStorage`` that users see, while one of them holds it.
        lock: Only for a hidden layout. Even a read may move that, so writes and moves hold this.
    """

    movable = True
    has_shrunk = False
    handle: ref[Any] | None = None
    lock: RLock
    _block: Array | None = None
    _crowd = 64  # the length at which `users` is next cleared of the dead

    def __init__(self, array: Array, nbytes: int | None = None) -> None:
        self.array = array
        self.nbytes = span(array.shape, array.strides, array.itemsize) if nbytes is None else nbytes
        self.users: list[ref[TensorData]] = []

    def __setstate__(self, state: Any) -> None:
        """Reads the slots that pickles of format version 1 hold."""
        Storage.__init__(self, state[1]["array"])

    def bytes(self) -> Array:
        """The whole block, as a flat array of uint8."""
        array = self.array
        if array is None:
            raise NotImplementedError(f"a meta storage (of {self.nbytes} bytes) has no data")
        xp = namespace(array)
        if is_dense(array):
            slowest_first = sorted(range(array.ndim), key=lambda dim: -array.strides[dim])
            return array.transpose(slowest_first).reshape(-1).view(xp.uint8)
        first = array[(slice(0, 1),) * array.ndim].reshape(1).view(xp.uint8)
        return xp.lib.stride_tricks.as_strided(first, (self.nbytes,), (1,))

    def check_holds(self, spec: Spec, offset: int) -> None:
        """Raises unless a tensor that starts ``offset`` bytes in lies inside."""
        if min(offset, 0, *spec.shape, *spec.strides) < 0:
            problem = "must not be negative"
        elif spec.span and offset + spec.span > self.nbytes:
            problem = f"are out of bounds for a storage of {self.nbytes} bytes"
        else:
            return
        raise RuntimeError(
            f"sizes {list(spec.shape)}, strides {[s // spec.itemsize for s in spec.strides]} "
            f"and storage offset {offset // spec.itemsize} of {spec.dtype} {problem}"
        )

    def view(self, spec: Spec, offset: int) -> Array:
        """The array of a tensor that starts ``offset`` bytes in."""
        block = self._block
        if block is None:
            if self.array is None or isinstance(self.array, Promise):
                return self.array
            block = self.array if self.array.flags.c_contiguous else self.bytes()
            if not self.has_shrunk:
                self._block = block
            elif spec.span and offset + spec.span > self.nbytes:
                need = f"this tensor needs {offset + spec.span} bytes"
                return cast(
                    Array, ReleasedMemory(f"{need}, but its storage was resized to {self.nbytes}")
                )
        return strided_view(
            block, spec.dtype._numpy, spec.shape, spec.strides, offset * (spec.size > 0)
        )

    def admit(self, tensor: TensorData) -> None:
        """Makes this the tensor's storage."""
        tensor._storage = self
        users = self.users
        users.append(ref(tensor))
        if len(users) > self._crowd:
            count = len(users)  # other threads may be adding more
            users[:count] = [user for user in users[:count] if user() is not None]
            self._crowd = 2 * len(users) + 64

    def move_to(self, array: Array, nbytes: int | None = None) -> None:
        """Takes other memory, and so do all its tensors. Row-major memory ends a hidden layout."""
        if streams_in_use and not isinstance(getattr(array, "values", array), np.ndarray | None):
            hand_over(self.array, array)
        self.array, self._block = array, None
        if nbytes is not None:
            self.has_shrunk |= nbytes < self.nbytes
            self.nbytes = nbytes
        for user in tuple(self.users):
            if (tensor := user()) is not None and tensor._storage is self:
                spec = tensor._spec
                tensor._data = self.view(spec, tensor._offset) if spec.form == PLAIN else array
                # In this order, since other threads trust a plain spec to describe the array.
                if spec.form == HIDDEN and array.flags.c_contiguous:
                    tensor._spec = spec.marked(PLAIN)


def strided_view(
    block: Array, dtype: np.dtype[Any], shape: Sequence[int], strides: Sequence[int], offset: int
) -> Array:
    """An array over a contiguous one, with strides and offset in bytes."""
    if isinstance(block, np.ndarray):
        return np.ndarray(shape, dtype, block, offset, strides)
    return namespace(block).ndarray(shape, dtype, block.data + offset, strides)
