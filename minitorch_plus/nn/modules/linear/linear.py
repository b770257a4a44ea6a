"""The fully connected layer."""

from __future__ import annotations

import math

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import functional as F, init
from ...parameter import Parameter
from ..module import Module
from ..module.parameter_shortcut import shortcut


class Linear(Module):
    r""":math:`y = x W^T + b`, from ``(*, in_features)`` to ``(*, out_features)``.

    ``weight`` is ``(out_features, in_features)``. It and ``bias`` start uniform within
    :math:`\pm 1 / \sqrt{\text{in\_features}}`.

    Args:
        in_features: The size of the input's last dimension.
        out_features: The size of the output's last dimension.
        bias: Whether to learn :math:`b`.

    Example:
        >>> nn.Linear(20, 30)(torch.ones(8, 20)).shape
        torch.Size([8, 30])
    """

    weight: Parameter = shortcut()
    bias: Parameter | None = shortcut()

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.in_features = in_features
        self.out_features = out_features
        self.weight = Parameter(empty(out_features, in_features, device=device, dtype=dtype))
        self.register_parameter("bias", bias_like(self.weight, out_features, bias))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws the weight and the bias afresh."""
        reset_by_fan_in(self.weight, self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return (
            f"in_features={self.in_features}, out_features={self.out_features}, "
            f"bias={self.bias is not None}"
        )


def bias_like(weight: Tensor, size: int, wanted: bool) -> Parameter | None:
    """An unfilled bias with the weight's dtype and device, if one is wanted."""
    return Parameter(empty(size, device=weight.device, dtype=weight.dtype)) if wanted else None


def reset_by_fan_in(weight: Tensor, bias: Tensor | None) -> None:
    """Draws both uniformly within one over the root of the number of inputs to each output."""
    fan_in = math.prod(weight.shape[1:])
    bound = 1 / math.sqrt(fan_in) if fan_in else 0
    if weight.numel():
        init.kaiming_uniform_(weight, a=math.sqrt(5))  # this slope gives the same bound
    if bias is not None:
        init.uniform_(bias, -bound, bound)
