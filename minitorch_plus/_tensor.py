"""The public ``Tensor``. Its ops are listed in ``_ops/methods.py``."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Self, cast

from ._core import SPARSE, device as devices, dtype as dtypes, layout as layouts
from ._core.dtypes import get_default_dtype
from ._core.size import Size
from ._dispatch import is_tensor
from ._dispatch.memory import detached
from ._dispatch.overriding import subclasses
from ._dispatch.overriding.gate import overriders
from ._dispatch.overriding.offer import offer
from ._dispatch.overriding.takers import call_without_subclasses, takers_of
from ._dispatch.wrapping import set_tensor_class
from ._ops.creation.filled import empty
from ._ops.creation.from_data import tensor
from ._ops.indexing.subscript import getitem
from ._ops.interop.duplication import pickling
from ._ops.methods import OpMethods
from ._ops.properties.history import History
from ._ops.properties.python_values import iterate
from ._ops.storages.access import is_storage


class Tensor(History, OpMethods):
    """An n-dimensional array on a device, whose ops autograd can record.

    Make one with ``tensor``, ``zeros`` or the like. ``Tensor(data)`` and ``Tensor(2, 3)`` are the
    older spellings, and always have the default dtype.

    Ops on an instance of a subclass give instances of it: see :doc:`/subclasses`.
    """

    __slots__ = ()
    __array_priority__ = 1000  # so that NumPy leaves `array * tensor` to us
    __hash__ = object.__hash__

    def __new__(cls, *args: Any, device: devices.DeviceLike | None = None) -> Self:
        if len(args) == 1 and is_tensor(args[0]):
            return cast(Self, Tensor.as_subclass(args[0], cls))
        if len(args) == 1 and is_storage(args[0]):
            source = empty(0).set_(args[0])
        elif len(args) == 1 and not isinstance(args[0], Size) and hasattr(args[0], "__len__"):
            source = tensor(args[0], dtype=get_default_dtype(), device=device)
        else:
            source = empty(*args or (0,), device=device)
        return cast(Self, detached(source, cls))

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        subclasses.admit(cls)

    @classmethod
    def __torch_function__(
        cls,
        func: Callable[..., Any],
        types: Sequence[type],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        """Runs a call that was given an instance of a subclass, and gives results of that class."""
        if not all(issubclass(cls, other) for other in types):
            return NotImplemented
        result = call_without_subclasses(func, types, args, kwargs)
        return result if func in subclasses.unconverted else subclasses.converted(result, cls)

    def __iter__(self) -> Iterator[Tensor]:
        if overriders and self._spec.ndim and (takers := takers_of("", (self,), {})) is not None:
            return iter(tuple(offer(Tensor.unbind, takers, (self, 0), {})))
        return iterate(self)

    def as_subclass(self, cls: type[Any]) -> Any:
        """A view of the whole tensor, as an instance of ``Tensor`` or of a subclass.

        Args:
            cls: The class. Its ``__init__`` is not called.

        Example:
            >>> class Image(torch.Tensor):
            ...     pass
            >>> type(torch.ones(2).as_subclass(Image)).__name__
            'Image'
        """
        if not (isinstance(cls, type) and issubclass(cls, Tensor)):
            raise TypeError(f"as_subclass: cls must be a subclass of Tensor, not {cls!r}")
        source = self
        if self._spec.form != SPARSE:
            source = getitem(self, ...)
            with suppress(TypeError):  # a class that adds slots needs an object of its own size
                object.__setattr__(source, "__class__", cls)
                return source
        result = detached(source, cls)
        result._edge, result._view = source._edge, source._view
        return result

    @staticmethod
    def _make_subclass(cls: type[Any], data: Tensor, require_grad: bool = False) -> Any:
        """A leaf of class ``cls`` over the memory of ``data``, for a subclass's ``__new__``."""
        return detached(data, cls).requires_grad_(require_grad)

    @property
    def dtype(self) -> dtypes.dtype:
        """The type of the elements."""
        return self._dtype

    @property
    def device(self) -> devices.device:
        """Where the elements are."""
        return self._device

    @property
    def layout(self) -> layouts.layout:
        """``strided``, ``sparse_coo``, ``sparse_csr`` or ``sparse_csc``."""
        return self._spec.layout

    @property
    def is_cpu(self) -> bool:
        """Whether the elements are in the host's memory."""
        return self._device.type == "cpu"

    @property
    def is_cuda(self) -> bool:
        """Whether the elements are on a GPU."""
        return self._device.type == "cuda"


set_tensor_class(Tensor)
subclasses.set_up(Tensor)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Pickles look here for the builder of a tensor that has attributes, as in PyTorch."""
        if name != "_rebuild_from_type_v2":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
        return pickling("rebuilding").subclass_instance
