"""The learned scale and shift of a normalisation layer."""

from __future__ import annotations

from ..._core.device import DeviceLike
from ..._core.dtypes import DTypeLike
from ..._ops.arguments import Sizes
from ..._ops.creation import filled
from ..._tensor import Tensor
from ..parameter import Parameter
from .module import Module


def add_affine(
    layer: Module, shape: Sizes, device: DeviceLike | None, dtype: DTypeLike | None, **wanted: bool
) -> None:
    """Registers each named parameter: uninitialised if it is wanted, and otherwise as None."""
    for name, present in wanted.items():
        parameter = Parameter(filled.empty(shape, device=device, dtype=dtype)) if present else None
        layer.register_parameter(name, parameter)


def reset_affine(weight: Tensor | None, bias: Tensor | None = None) -> None:
    """Makes the scale and shift the identity."""
    if weight is not None:
        weight.detach().fill_(1)
    if bias is not None:
        bias.detach().zero_()
