"""``copy``, ``deepcopy`` and ``pickle``, for tensors and their subclasses."""

from __future__ import annotations

import importlib
from copy import deepcopy
from typing import Any

import numpy as np

from ..._core import CooArray, Shape, TensorData
from ..._core.device import device, usable_device
from ..._core.dtype import dtype
from ..._core.naming import PACKAGE
from ..._core.storage import Storage
from ..._core.strides import inverse_permutation
from ..._dispatch import Tensor, is_sparse
from ..._dispatch.memory import adopt, detached, storage_of, tensor_in
from ..._dispatch.wrapping import alias
from ..._kernels.reference.copying import copy
from ..._kernels.transfer import move


def shallow_copy(input: Tensor) -> Tensor:
    """A new leaf over the same memory, with the same attributes."""
    result = alias(input, type(input))
    result.__setstate__(_attributes(input))
    return result.requires_grad_(input.requires_grad)


def copy_of_block(storage: Storage, memo: dict[int, Any]) -> Storage:
    """The one copy that a call of ``deepcopy`` makes of a block of memory."""
    if id(storage) not in memo:
        memo[id(storage)] = Storage(
            None if storage.array is None else copy(storage.bytes()), storage.nbytes
        )
        memo.setdefault(id(memo), []).append(storage)  # so that its id is not used again
    twin: Storage = memo[id(storage)]
    return twin


def deep_copy(input: Tensor, memo: dict[int, Any]) -> Tensor:
    """A leaf with copies of the memory, ``grad`` and attributes.

    Tensors that are copied in one call and shared their memory share the copy.
    """
    if not input.is_leaf:
        raise RuntimeError(
            "Only Tensors created explicitly by the user (graph leaves) support the deepcopy "
            f"protocol, and this one comes from {input.grad_fn}; copy tensor.detach() instead"
        )
    if is_sparse(input) or input.is_quantized:
        twin = input.detach().clone()
    else:
        twin = tensor_in(copy_of_block(storage_of(input), memo), input._spec, input._offset)
    result = memo[id(input)] = detached(twin, type(input))
    result._grad = deepcopy(input._grad, memo)
    result.__setstate__(deepcopy(_attributes(input), memo))
    return result.requires_grad_(input.requires_grad)


def pickling(module: str) -> Any:
    """A part of ``serialization``, which lies in a higher layer, and has the format of pickles."""
    return importlib.import_module(f"{PACKAGE}.serialization._pickling.{module}")


def reduce_for_pickle(input: Tensor, protocol: Any) -> tuple[Any, ...]:
    """Pickles the tensor's own elements, ``requires_grad`` and attributes, but not ``grad``."""
    call: tuple[Any, ...] = pickling("reducing").reduce_alone(input)
    return call


def set_state(input: Tensor, state: Any) -> None:
    """Restores attributes, or one of the tuples in which PyTorch before 0.4 pickled a tensor."""
    match state:
        case (data, _, _, requires_grad, _):
            input.data = data
            input.requires_grad_(bool(requires_grad))
        case (storage, offset, size, stride):
            input.set_(storage, offset, size, stride)
        case (requires_grad, _, _):
            input.requires_grad_(bool(requires_grad))
        case _:
            plain, slots = state if isinstance(state, tuple) else (state, {})
            input.__dict__.update(plain or {})
            for name, value in slots.items():
                setattr(input, name, value)


def rebuild_tensor(
    cls: type[Tensor], contents: Any, order: Shape, kind: dtype, where: device, requires_grad: bool
) -> Tensor:
    """Opens version 1 of the format, whose pickles name this function."""
    if type(contents) is not CooArray:
        contents = move(np.require(contents, requirements="W"), usable_device(where))
        contents = contents.transpose(inverse_permutation(order))
    result = detached(adopt(contents, kind), cls)
    return result.requires_grad_(requires_grad)


def _attributes(input: Tensor) -> Any:
    """What the user has added: a subclass's own state, or its ``__dict__`` and slots."""
    if type(input).__getstate__ is not object.__getstate__:
        return input.__getstate__()
    _, slots = input.__getstate__()  # type: ignore[misc]
    added = {name: value for name, value in slots.items() if name not in TensorData.__slots__}  # type: ignore[has-type]
    return (input.__dict__, added) if added else input.__dict__
