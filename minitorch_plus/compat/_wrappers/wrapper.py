"""What a class gains when its first wrapper is made."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..._core import spec_of
from ..._core.device import DeviceLike, usable_device
from ..._core.dtypes import DTypeLike, as_dtype, get_default_dtype
from ..._core.layout import layout as Layout, strided
from ..._dispatch import is_tensor
from ..._dispatch.overriding.subclasses import admit
from ..._dispatch.overriding.takers import call_without_subclasses
from ..._dispatch.wrapping import with_class, wrap
from ..._tensor import Tensor
from ...serialization._pickling import rebuilding
from .lowering import lowered


class Wrapper:
    """Its attributes are copied to each class of wrappers that doesn't define them itself."""

    # This hides Tensor's slot, since torch-geometric has an attribute of the same name.
    _data = None
    _is_wrapper = True
    __copy__ = __deepcopy__ = None  # so that `copy` uses `__reduce_ex__`

    @classmethod
    def __torch_function__(
        cls,
        func: Callable[..., Any],
        types: Sequence[type],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        return lowered(func, args, kwargs or {})

    def __reduce_ex__(self: Any, protocol: Any) -> tuple[Any, ...]:
        geometry = tuple(self.shape), self.stride(), self.storage_offset(), self.layout
        arguments = type(self), self.dtype, *geometry, self.device, self.requires_grad
        return rebuilding.subclass_instance, (rebuilding.wrapper, type(self), arguments, vars(self))

    def __setstate__(self: Any, state: Any) -> None:
        rebuilding.set_attributes(self, state)
        # `map_location` may have moved what it holds.
        self._device = next(filter(is_tensor, vars(self).values()), self)._device
        self._spec = spec_of(self._spec.shape, self._dtype, self._device, self._spec.strides)


_GAINED = {"_data", "_is_wrapper", "__copy__", "__deepcopy__", "__reduce_ex__", "__setstate__"}


def _adapt(cls: Any) -> None:
    if not hasattr(cls, "__torch_dispatch__"):
        raise TypeError(f"{cls.__name__} must define __torch_dispatch__")
    method = getattr(cls.__torch_function__, "__func__", cls.__torch_function__)
    if method not in (call_without_subclasses, vars(Tensor)["__torch_function__"].__func__):
        raise NotImplementedError(
            f"{cls.__name__} has both __torch_function__ and __torch_dispatch__; only one may act"
        )
    own = {name for base in cls.__mro__ if base not in Tensor.__mro__ for name in vars(base)}
    for name in {"__torch_function__", *_GAINED - own}:
        setattr(cls, name, vars(Wrapper)[name])
    admit(cls)


def make_wrapper(
    cls: Any,
    size: Sequence[int],
    strides: Sequence[int] | None = None,
    storage_offset: int | None = None,
    *,
    dtype: DTypeLike | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Any:
    """An instance that has a shape, a dtype and a device, but no memory."""
    if layout is not strided:
        raise NotImplementedError(f"a wrapper's layout must be strided, not {layout}")
    if not hasattr(cls, "_is_wrapper"):
        _adapt(cls)
    kind = get_default_dtype() if dtype is None else as_dtype(dtype)
    steps = strides and [step * kind.itemsize for step in strides]
    made = with_class(wrap(None, spec_of(size, kind, usable_device(device), steps)), cls)
    vars(made).clear()  # of the field that the class hides
    made._offset = (storage_offset or 0) * kind.itemsize
    return made.requires_grad_(requires_grad)
