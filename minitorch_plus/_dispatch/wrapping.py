"""Makes tensors, whose class is defined far above. It is this layer's one link upward."""

from __future__ import annotations

from threading import RLock
from typing import TYPE_CHECKING, Any

from .._core import HIDDEN, SPARSE, TensorData, state
from .._core.promise import Promise
from .._core.token import Token
from .inference import INFERENCE, inferring
from .interpreter import existing

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from .._core import Array, Spec
    from .._tensor import Tensor as Tensor
else:
    Tensor = TensorData  # for the annotations of the layers under the real class

_tensor_class: type[Tensor]
_new = object.__new__
_FIELDS = set(TensorData.__annotations__) - {"_accumulator", "_token"}


def set_tensor_class(cls: type[Tensor]) -> None:
    """Called once, by the module that defines ``Tensor``."""
    global _tensor_class
    _tensor_class = cls


def is_tensor(obj: object, /) -> TypeIs[Tensor]:
    """Whether an object is a ``Tensor``, or of a subclass such as ``nn.Parameter``.

    Args:
        obj: Anything.

    Example:
        >>> torch.is_tensor(torch.ones(2)), torch.is_tensor([1.0, 1.0])
        (True, False)
    """
    return isinstance(obj, TensorData)


def is_sparse(tensor: Tensor) -> bool:
    """Whether the tensor stores coordinates and values, in any of the sparse layouts."""
    return tensor._spec.form == SPARSE


def wrap(array: Any, spec: Spec) -> Tensor:
    """A tensor over ``array``, with no history."""
    tensor = _new(_tensor_class)
    tensor._data = array
    tensor._spec = spec
    tensor._dtype = spec.dtype
    tensor._device = spec.device
    tensor._offset = 0
    tensor._counter = [INFERENCE] if inferring and state.inference else [0]
    tensor._storage = tensor._edge = tensor._view = tensor._grad = None
    return tensor


def wrap_hidden(array: Array, spec: Spec) -> Tensor:
    """``wrap`` for a hidden spec, and a fresh array that is dense in another order."""
    tensor = wrap(array, spec)
    tensor._shared_storage().lock = RLock()
    return tensor


def alias(source: Tensor, cls: type[Tensor] | None = None) -> Tensor:
    """A tensor with the same memory and version counter, and no history."""
    held: Any = source._data
    if type(held) is Promise:
        return held.recorder.holding(_alias, source, cls)
    return _alias(source, cls)


def _alias(source: Tensor, cls: type[Tensor] | None) -> Tensor:
    storage = source._storage or source._shared_storage()
    tensor = wrap(source._data, source._spec)
    if cls is not None:
        tensor = with_class(tensor, cls)
    tensor._offset, tensor._counter = source._offset, source._counter
    storage.admit(tensor)
    if tensor._spec.form == HIDDEN:
        with storage.lock:  # it may have moved before it knew of the new tensor
            tensor._data, tensor._spec = source._data, source._spec
    return tensor


def with_class(plain: Tensor, cls: type[Tensor]) -> Tensor:
    """A new tensor, as an instance of a class whose slots may not let ``__class__`` be set."""
    tensor = _new(cls)
    for name in _FIELDS:
        object.__setattr__(tensor, name, getattr(plain, name))
    return tensor


def twin(source: Tensor) -> Tensor:
    """An alias that stands for the same value, and so has the same tangents."""
    tensor = alias(source)
    if existing:
        tensor._token = token_of(source)
    return tensor


def ordinary(source: Tensor) -> Tensor:
    """A twin that is no inference tensor, even if ``source`` is."""
    tensor = twin(source)
    if tensor._counter[0] < 0:
        tensor._counter = [0]
    return tensor


def token_of(tensor: Tensor) -> Token:
    if not hasattr(tensor, "_token"):
        tensor._token = Token()
    return tensor._token
