"""Describes tensors as the calls that PyTorch's pickles make."""

from __future__ import annotations

import io
import sys
from collections import OrderedDict
from functools import partial
from operator import methodcaller
from typing import Any, TypeAlias

from ..._core.dtypes import uint8
from ..._core.naming import PACKAGE
from ..._core.strides import is_dense
from ..._dispatch import is_sparse
from ..._dispatch.memory import adopt
from ..._ops.quantized.qscheme import per_channel_affine, per_tensor_affine
from ..._ops.quantized.quantized_storage import quantizer_of
from ..._ops.sparse.entries import parts
from ..._ops.storages.storage_base import StorageBase
from ..._ops.storages.storage_type import STORAGE_CLASSES
from ..._ops.storages.typed_storage import TypedStorage
from ..._ops.storages.untyped_storage import UntypedStorage
from ..._tensor import Tensor
from .._saving import save
from . import rebuilding, rebuilding_sparse
from .block_table import BlockTable

Call: TypeAlias = tuple[Any, tuple[Any, ...]]


def reduce_tensor(tensor: Tensor, blocks: BlockTable) -> Call | None:
    """A function and its arguments; None for a subclass that has its own way."""
    cls = type(tensor)
    if cls.__reduce_ex__ is not Tensor.__reduce_ex__ or cls.__reduce__ is not Tensor.__reduce__:
        return None
    if _is_parameter(tensor):
        return _parameter(tensor)
    return _with_class(tensor, _contents(tensor, blocks))


def reduce_alone(tensor: Tensor) -> Call:
    """The same calls for plain ``pickle``, in which a view leaves the rest of its base behind."""
    if _is_parameter(tensor) and type(tensor) is rebuilding.parameter_class():
        return _parameter(tensor)
    own = tensor
    if not (is_sparse(tensor) or tensor.is_meta or _fills_its_storage(tensor)):
        own = tensor.detach().clone().requires_grad_(tensor.requires_grad)
    build, (first, *rest) = _contents(own, BlockTable())
    if isinstance(first, UntypedStorage):  # a file gives it back typed, and so must a pickle
        first = TypedStorage(wrap_storage=first, dtype=uint8)
    return _with_class(tensor, (build, (first, *rest)))


def reduce_storage(storage: StorageBase) -> Call:
    """For plain ``pickle``: the storage as a checkpoint of its own."""
    if not isinstance(storage, TypedStorage):
        return methodcaller("untyped"), (TypedStorage._over(storage._block, storage.device, uint8),)
    if storage.dtype not in STORAGE_CLASSES:
        return partial(TypedStorage, wrap_storage=storage.untyped(), dtype=storage.dtype), ()
    file = io.BytesIO()
    save(storage, file, _use_new_zipfile_serialization=False)
    return rebuilding.storage_from_bytes, (file.getvalue(),)


def _fills_its_storage(tensor: Tensor) -> bool:
    return is_dense(tensor._spec) and tensor.untyped_storage().nbytes() == tensor.nbytes


def _is_parameter(tensor: Tensor) -> bool:
    parameter = getattr(sys.modules.get(f"{PACKAGE}.nn.parameter"), "Parameter", ())
    return issubclass(type(tensor), parameter)


def _parameter(tensor: Tensor) -> Call:
    arguments: tuple[Any, ...] = (tensor.data, tensor.requires_grad, OrderedDict())
    if state := _state(tensor):
        return rebuilding.parameter_with_state, (*arguments, state)
    return rebuilding.parameter, arguments


def _with_class(tensor: Tensor, contents: Call) -> Call:
    cls, state = type(tensor), _state(tensor)
    if cls is Tensor and not state:
        return contents
    return rebuilding.subclass_instance, (contents[0], cls, contents[1], state)


def _state(tensor: Tensor) -> Any:
    cls = type(tensor)
    if cls.__getstate__ is not Tensor.__getstate__:
        return tensor.__getstate__()
    own = (c for c in cls.__mro__ if c not in Tensor.__mro__)
    names = [name for c in own for name in vars(c).get("__slots__", ()) if hasattr(tensor, name)]
    slots = {name: getattr(tensor, name) for name in names}
    return (vars(tensor), slots) if slots else vars(tensor)


def _contents(tensor: Tensor, blocks: BlockTable) -> Call:
    if is_sparse(tensor):
        *indices, values = parts(tensor).values()
        claims = [tensor.is_coalesced()] if tensor.is_sparse else []
        data = *indices, values.requires_grad_(tensor.requires_grad), tensor.shape, *claims
        return rebuilding_sparse.sparse_tensor, (tensor.layout, data)
    kind, geometry = tensor.dtype, (tuple(tensor.shape), tensor.stride())
    if tensor.is_meta:
        return rebuilding.meta_tensor, (kind, *geometry, tensor.requires_grad)
    offset = tensor._offset if tensor.numel() else 0
    if offset % kind.itemsize:  # the format counts in elements
        return _contents(tensor.detach().clone().requires_grad_(tensor.requires_grad), blocks)
    storage = blocks.storage_for(tensor.untyped_storage(), kind)
    place = storage, offset // kind.itemsize, *geometry
    if tensor.is_quantized:
        return rebuilding.quantized_tensor, (*place, _parameters(tensor), False, OrderedDict())
    metadata = [{"conj" if tensor.is_conj() else "neg": True}] if tensor._spec.flip else []
    if storage._dtype is kind and kind in STORAGE_CLASSES:
        return rebuilding.tensor_v2, (*place, tensor.requires_grad, OrderedDict(), *metadata)
    return rebuilding.tensor_v3, (*place, tensor.requires_grad, OrderedDict(), kind, *metadata)


def _parameters(tensor: Tensor) -> tuple[Any, ...]:
    scales, zero_points, axis = quantizer_of(tensor)
    if axis is None:
        return per_tensor_affine, float(scales), int(zero_points)
    return per_channel_affine, adopt(scales), adopt(zero_points), axis
