"""A parameter of a lazy layer."""

from __future__ import annotations

from typing import Self

from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from .parameter import Parameter
from .uninitialized_tensor_mixin import UninitializedTensorMixin


class UninitializedParameter(UninitializedTensorMixin, Parameter):
    """A parameter without a shape. ``materialize`` turns it into a ``Parameter``.

    Example:
        >>> weight = nn.UninitializedParameter()
        >>> weight.materialize((2, 3))
        >>> type(weight).__name__, weight.shape
        ('Parameter', torch.Size([2, 3]))
    """

    __slots__ = ()
    cls_to_become = Parameter

    def __new__(
        cls,
        requires_grad: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> Self:
        return cls._placeholder(requires_grad, device, dtype)
