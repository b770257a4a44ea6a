"""Describes tensors as the calls that PyTorch's pickles make."""

from __future__ import annotations

import sys
from collections import OrderedDict
from typing import Any, TypeAlias

from ..._ops.quantized.qscheme import per_channel_affine, per_tensor_affine
from ..._ops.quantized.quantized_storage import quantizer_of
from ..._ops.storages.storage_type import STORAGE_CLASSES
from ..._tensor import Tensor
from ...engine.link import wrap
from . import rebuilding, rebuilding_sparse
from .block_table import BlockTable

Call: TypeAlias = tuple[Any, tuple[Any, ...]]


def reduce_tensor(tensor: Tensor, blocks: BlockTable) -> Call | None:
    """A function and its arguments; None for a subclass that has its own way."""
    cls = type(tensor)
    parameter = getattr(sys.modules.get(f"{rebuilding.PACKAGE}.nn.parameter"), "Parameter", None)
    base: Any = parameter if parameter and issubclass(cls, parameter) else Tensor
    if cls.__reduce_ex__ is not base.__reduce_ex__ or cls.__reduce__ is not base.__reduce__:
        return None
    state = _state(tensor)
    if base is parameter:
        arguments: tuple[Any, ...] = (tensor.data, tensor.requires_grad, OrderedDict())
        if state:
            return rebuilding.parameter_with_state, (*arguments, state)
        return rebuilding.parameter, arguments
    build, arguments = _contents(tensor, blocks)
    if cls is Tensor and not state:
        return build, arguments
    return rebuilding.subclass_instance, (build, cls, arguments, state)


def _state(tensor: Tensor) -> Any:
    cls = type(tensor)
    if cls.__getstate__ is not Tensor.__getstate__:
        return tensor.__getstate__()
    own = (c for c in cls.__mro__ if c not in Tensor.__mro__)
    names = [name for c in own for name in vars(c).get("__slots__", ()) if hasattr(tensor, name)]
    slots = {name: getattr(tensor, name) for name in names}
    return (vars(tensor), slots) if slots else vars(tensor)


def _contents(tensor: Tensor, blocks: BlockTable) -> Call:
    if tensor.is_sparse:
        coo = tensor._values
        indices, values = wrap(coo.indices, tensor.device), wrap(coo.values, tensor.device)
        values.requires_grad_(tensor.requires_grad)
        parts = indices, values, tensor.shape, bool(coo.coalesced)
        return rebuilding_sparse.sparse_tensor, (tensor.layout, parts)
    kind, array = tensor.dtype, tensor._array
    offset = tensor._shared_storage().byte_offset(array) if array.size else 0
    if offset % kind.itemsize:  # the format counts in elements
        return _contents(tensor.detach().clone().requires_grad_(tensor.requires_grad), blocks)
    storage = blocks.storage_for(tensor.untyped_storage(), kind)
    place = storage, offset // kind.itemsize, tuple(tensor.shape), tensor.stride()
    if tensor.is_quantized:
        return rebuilding.quantized_tensor, (*place, _parameters(tensor), False, OrderedDict())
    if storage._dtype is kind and kind in STORAGE_CLASSES:
        return rebuilding.tensor_v2, (*place, tensor.requires_grad, OrderedDict())
    return rebuilding.tensor_v3, (*place, tensor.requires_grad, OrderedDict(), kind)


def _parameters(tensor: Tensor) -> tuple[Any, ...]:
    scales, zero_points, axis = quantizer_of(tensor)
    if axis is None:
        return per_tensor_affine, float(scales), int(zero_points)
    return per_channel_affine, wrap(scales, tensor.device), wrap(zero_points, tensor.device), axis
