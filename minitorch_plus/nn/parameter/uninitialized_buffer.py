"""A buffer of a lazy layer."""

from __future__ import annotations

from typing import Self

from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from ..._tensor import Tensor
from .uninitialized_tensor_mixin import UninitializedTensorMixin


class UninitializedBuffer(UninitializedTensorMixin):
    """A buffer without a shape. ``materialize`` turns it into a ``Tensor``.

    Example:
        >>> nn.UninitializedBuffer()
        <UninitializedBuffer>
    """

    __slots__ = ()
    cls_to_become = Tensor

    def __new__(
        cls,
        requires_grad: bool = False,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        persistent: bool = True,
    ) -> Self:
        buffer = cls._placeholder(requires_grad, device, dtype)
        buffer.__dict__.update(persistent=persistent, _is_buffer=True)
        return buffer
