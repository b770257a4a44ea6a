"""The engine's one link upward: it makes tensors, whose class is defined above it.

The backward pass also calls a few of their methods: ``add``, ``to``, ``clone``, ``sum_to_size``.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.coo_array import CooArray
from ..core.device import device_of
from ..core.dtypes import FROM_NUMPY, dtype_of
from ..core.tensor_data import TensorData

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from .._tensor import Tensor
    from ..core.arrays import Array
    from ..core.device import device
    from ..core.dtype import dtype

_tensor_class: type[Tensor]
_known_dtype, _new = FROM_NUMPY.get, object.__new__


def set_tensor_class(cls: type[Tensor]) -> None:
    """Called once, by the module that defines ``Tensor``."""
    global _tensor_class
    _tensor_class = cls
    CooArray.as_tensor = lambda values: wrap(values, device_of(values))


def is_tensor(obj: object, /) -> TypeIs[Tensor]:
    """Whether ``obj`` is a tensor."""
    return isinstance(obj, TensorData)


def wrap(
    array: Array, where: device, kind: dtype | None = None, cls: type[Tensor] | None = None
) -> Tensor:
    """A tensor over ``array``, with no history. The strides must not be negative."""
    tensor = _new(cls or _tensor_class)
    tensor._data = array
    tensor._dtype = kind or _known_dtype(array.dtype) or dtype_of(array.dtype)
    tensor._device = where
    tensor._counter = [0]
    tensor._storage = tensor._edge = tensor._view = tensor._grad = None
    return tensor


def alias(source: Tensor, cls: type[Tensor] | None = None) -> Tensor:
    """A tensor with the same memory and version counter, and no history."""
    tensor = _new(cls or _tensor_class)
    tensor._data, tensor._dtype, tensor._device = source._data, source._dtype, source._device
    tensor._storage, tensor._counter = source._storage or source._shared_storage(), source._counter
    tensor._edge = tensor._view = tensor._grad = None
    return tensor
