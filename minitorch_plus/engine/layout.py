"""Hidden layouts: a result may lie in memory in the order that its kernel found fastest.

A convolution leaves its result channels-last, though PyTorch's would be row-major. The array
has the right shape and values, so any kernel can read it. Only its strides are private: the
tensor's ``_data`` stays None and the array sits in the storage. The first time something needs
the memory itself (a view, ``numpy()``, ``data_ptr()``), it is copied to row-major for good.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ..core.coo_array import CooArray
from ..core.dtypes import dtype_of
from ..core.storage import Storage
from ..core.strides import is_dense, is_expanded
from ..kernels.reference.copying import contiguous, copy
from .hidden_storage import HiddenStorage
from .link import wrap

if TYPE_CHECKING:
    from .._tensor import Tensor
    from ..core.arrays import Array
    from ..core.device import device


def visible_array(tensor: Tensor) -> Array:
    """The tensor's own memory, with the strides that PyTorch would give it."""
    if tensor._data is None:
        storage = tensor._shared_storage()
        if type(storage.array) is CooArray:
            storage.array.__array__()  # which raises
        if type(storage) is HiddenStorage:
            with storage.lock:
                storage.array = contiguous(storage.array)
        tensor._data = storage.array
    return tensor._data


def wrap_result(array: Array, where: device, show_strides: bool = False) -> Tensor:
    """A tensor over a kernel's fresh result, which looks row-major unless ``show_strides``."""
    if isinstance(array, np.generic):  # how NumPy gives a 0-d result
        return wrap(np.asarray(array), where)
    if type(array) is not CooArray:
        if array.flags.c_contiguous:
            if not show_strides and 1 in (shape := array.shape):  # whose strides the flag ignores
                array = array.ravel().reshape(shape)
            return wrap(array, where)
        if not is_dense(array) or (array.ndim < 3 and not show_strides):
            return wrap(copy(array), where)
        if show_strides:
            return wrap(array, where)
    tensor = wrap(None, where, dtype_of(array.dtype))
    tensor._storage = (Storage if type(array) is CooArray else HiddenStorage)(array)
    return tensor


def is_sparse(tensor: Tensor) -> bool:
    """Whether the tensor stores coordinates and values."""
    return tensor._data is None and type(tensor._values) is CooArray


def unexpanded(grad: Any) -> Any:
    """A gradient, or None, for the user's code, which may write to single elements of it.

    Within a backward pass, that of a sum or a mean stays one element with strides of zero.
    """
    expanded = grad is not None and grad._data is not None and is_expanded(grad._data)
    return grad.contiguous() if expanded else grad
