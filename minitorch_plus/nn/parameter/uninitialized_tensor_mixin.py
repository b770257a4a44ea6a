"""What lazy parameters and buffers share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn, Self, cast

from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from ..._core.size import Size
from ..._dispatch.overriding.takers import call_without_subclasses
from ..._dispatch.wrapping import alias
from ..._ops.exports import empty
from ..._tensor import Tensor


class UninitializedTensorMixin(Tensor):
    """A tensor with a dtype and a device, whose shape is not known yet. Ops refuse it."""

    __slots__ = ()
    __torch_function__ = staticmethod(call_without_subclasses)
    cls_to_become: type[Tensor]

    @classmethod
    def _placeholder(
        cls, requires_grad: bool, device: DeviceLike | None, dtype: DTypeLike | None
    ) -> Self:
        tensor = alias(empty(0, device=device, dtype=dtype), cls.cls_to_become)
        tensor.requires_grad = requires_grad
        tensor.__class__ = cls
        return cast(Self, tensor)

    def materialize(
        self, shape: Sequence[int], device: DeviceLike | None = None, dtype: DTypeLike | None = None
    ) -> None:
        """Gives it a shape and uninitialised memory; it stays the same object."""
        data = empty(shape, device=device or self.device, dtype=dtype or self.dtype)
        self.__class__ = self.cls_to_become  # type: ignore[assignment]
        self.data = data  # type: ignore[misc]

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in ("data", "requires_grad"):
            object.__setattr__(self, name, value)
            return
        lazy = type(self)
        object.__setattr__(self, "__class__", self.cls_to_become)
        try:
            setattr(self, name, value)
        finally:
            self.__class__ = lazy

    @property  # type: ignore[misc]
    def data(self) -> Tensor:
        """An empty vector."""
        return empty(0, device=self.device, dtype=self.dtype)

    def detach(self) -> Tensor:
        """An empty vector."""
        return self.data

    @property
    def _spec(self) -> NoReturn:  # type: ignore[override]
        raise ValueError(
            f"Attempted to use an uninitialized parameter ({type(self).__name__}): call the "
            "lazy module once, so that it learns its shapes"
        )

    @property
    def shape(self) -> NoReturn:  # type: ignore[override]
        """Raises, since there is none yet."""
        raise RuntimeError(
            "Can't access the shape of an uninitialized parameter or buffer: call the lazy "
            "module once, or load a state_dict into it"
        )

    def size(self, dim: int | None = None) -> Any:
        """The size of an empty vector."""
        return Size([0]) if dim is None else 0

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self._placeholder(self.requires_grad, self.device, self.dtype)
        twin.__dict__.update(self.__dict__)
        return twin

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return type(self), (self.requires_grad, self.device, self.dtype)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def is_lazy(param: object) -> bool:
    """Whether a parameter or buffer is still waiting for its shape."""
    return isinstance(param, UninitializedTensorMixin)
