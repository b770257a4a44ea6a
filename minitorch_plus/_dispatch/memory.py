"""Where tensors meet raw memory, and the actions that change which memory a tensor has."""

from __future__ import annotations

from functools import partial
from typing import Any

from .._core import CPU, HIDDEN, META, SPARSE, Array, CooArray, Spec, namespace_of, spec_of, state
from .._core.device import device_of
from .._core.dtype import dtype
from .._core.dtypes import dtype_of
from .._core.exposure import expose
from .._core.gpu_streams import publish, streams_in_use
from .._core.storage import Storage
from .._core.strides import element_strides
from .._kernels.allocation import empty
from .._kernels.pending import waiting
from .._kernels.reference.copying import contiguous
from .._kernels.transfer import to_host
from .action import action
from .deferring import settle
from .graph.view import set_history
from .inference import DETACHED, check_writable
from .plans.staging import flipped
from .wrapping import Tensor, alias, wrap, wrap_hidden


def adopt(array: Array | CooArray, kind: dtype | None = None, private: bool = False) -> Tensor:
    """A tensor over memory from outside, whose strides must not be negative.

    It is ``private`` if nothing else will touch that memory.
    """
    kind = kind or dtype_of(array.dtype)
    if isinstance(array, CooArray):
        spec = spec_of(array.shape, kind, device_of(array.values))
        return wrap(array, spec.stored_as(array.layout))
    strides = [step * array.itemsize for step in element_strides(array)]
    if not private:
        expose(array)
    return wrap(array, spec_of(array.shape, kind, device_of(array), strides))


def tensor_in(storage: Storage, spec: Spec, offset: int = 0) -> Tensor:
    """A tensor that starts ``offset`` bytes into a storage, and is checked to lie inside."""
    storage.check_holds(spec, offset)
    tensor = wrap(storage.view(spec, offset), spec)
    tensor._offset = offset
    storage.admit(tensor)
    return tensor


def reveal(tensor: Tensor) -> None:
    """Ends a hidden layout for good, by a copy to row-major memory."""
    if tensor._spec.form == HIDDEN:
        settle([tensor])
        storage = tensor._shared_storage()
        with storage.lock:
            if tensor._spec.form == HIDDEN:
                hidden = storage.array
                storage.move_to(waiting(contiguous, hidden))  # a write may have been posted since
                if streams_in_use and tensor._device.type == "cuda":
                    publish(hidden)


def storage_of(tensor: Tensor) -> Storage:
    """The storage of a dense tensor, laid out as its strides say."""
    if tensor._spec.form == SPARSE:
        read(tensor).__array__()  # which raises
    settle([tensor])
    reveal(tensor)
    return tensor._shared_storage()


@action
def read(tensor: Tensor) -> Array:
    """The values, only to be read: in any layout, and a ``CooArray`` if they are sparse."""
    if tensor._device is META:
        raise NotImplementedError(
            f"Cannot read a meta tensor (shape {list(tensor._spec.shape)}): it has no data"
        )
    return flipped(tensor._data, tensor._spec.flip)


@action
def read_number(tensor: Tensor) -> Any:
    """The one element of a dense tensor, as a Python number."""
    if tensor._device is META:
        raise RuntimeError("Tensor.item() cannot be called on meta tensors: they have no data")
    values = flipped(tensor._data, tensor._spec.flip)
    values = values if tensor._device is CPU else to_host(values)
    return (values.astype(tensor._dtype._wide._numpy) if tensor._dtype._narrow else values).item()


def lend(tensor: Tensor, private: bool = False) -> Array:
    """A dense tensor's own memory. A flipped one gives a copy.

    Unless the loan is ``private``, code outside the package may keep the array and write to it.
    """
    if tensor._spec.form:
        storage_of(tensor)
    return read(tensor) if private else expose(read(tensor))


def held_arrays(tensor: Tensor) -> tuple[Array, ...]:
    """The arrays that a tensor keeps alive, to be measured and not read."""
    settle([tensor], False)
    data: Any = tensor._data
    if type(data) is CooArray:
        return data.indices, data.values
    return () if data is None else (data,)


@partial(action, needs_arrays=False, needs_values=False)
def detached(tensor: Tensor, cls: type[Tensor] | None = None) -> Tensor:
    """The same memory and version counter, with no history."""
    result = alias(tensor, cls)
    if result._counter[0] < 0 and not state.inference:
        result._counter = [DETACHED]
    return result


@action
def take_memory(tensor: Tensor, source: Tensor) -> None:
    """Gives a tensor another's memory, geometry, dtype and device."""
    reveal(source)
    tensor._data, tensor._spec, tensor._offset = source._data, source._spec, source._offset
    tensor._dtype, tensor._device = source._dtype, source._device
    if tensor._storage is not source._shared_storage():
        source._shared_storage().admit(tensor)


@action
def resize(tensor: Tensor, spec: Spec) -> None:
    """Gives a tensor another geometry. If its storage must grow, all its views follow."""
    check_writable(tensor)
    storage, needed = storage_of(tensor), tensor._offset + spec.span
    if spec.span and needed > storage.nbytes:
        longer = storage.array
        if tensor._device is not META:
            longer = empty((needed,), "uint8", namespace_of(tensor._device))
            longer[: storage.nbytes] = storage.bytes()
        if storage.movable:
            storage.move_to(longer, needed)
        else:
            storage, tensor._view = Storage(longer, needed), None
            storage.admit(tensor)
    tensor._data, tensor._spec = storage.view(spec, tensor._offset), spec
    tensor._counter[0] += 1


@partial(action, needs_values=False)
def fork(tensor: Tensor) -> Tensor:
    """A second owner of hidden memory, which the first is about to give up by ``succeed``."""
    twin = wrap_hidden(tensor._data, tensor._spec)
    twin._edge = tensor._edge
    return twin


@partial(action, needs_values=False)
def succeed(tensor: Tensor, result: Tensor) -> Tensor:
    """Overwrites hidden memory with no copy. No one has seen it, so a result can take its place."""
    check_writable(tensor)
    with tensor._shared_storage().lock:
        if tensor._spec.form != HIDDEN:  # another thread has looked meanwhile
            return tensor.copy_(result)
        tensor._shared_storage().move_to(result._data)
    tensor._counter[0] += 1
    if result._edge is not None:
        set_history(tensor, result._edge)
    return tensor


@action
def count_step(counter: Tensor) -> float:
    """Adds one to a tensor of one element, and returns the new count."""
    count: float = (counter._data.item() if counter._device is CPU else read_number(counter)) + 1
    counter._data.fill(count)
    counter._counter[0] += 1
    return count
