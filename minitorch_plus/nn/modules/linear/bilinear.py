"""The layer that is linear in each of two inputs."""

from __future__ import annotations

import math

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._ops.exports import empty
from ...._tensor import Tensor
from ... import functional as F, init
from ...parameter import Parameter
from ..module import Module
from .linear import bias_like


class Bilinear(Module):
    r""":math:`y_k = x_1^T W_k x_2 + b_k`, from ``(*, in1)`` and ``(*, in2)`` to ``(*, out)``.

    Args:
        in1_features: The size of the first input's last dimension.
        in2_features: The size of the second input's last dimension.
        out_features: The size of the output's last dimension.
        bias: Whether to learn :math:`b`.

    Example:
        >>> nn.Bilinear(2, 3, 4)(torch.ones(8, 2), torch.ones(8, 3)).shape
        torch.Size([8, 4])
    """

    bias: Parameter | None

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        if in1_features <= 0:
            raise ValueError(f"in1_features must be > 0, but got {in1_features}")
        self.in1_features = in1_features
        self.in2_features = in2_features
        self.out_features = out_features
        shape = out_features, in1_features, in2_features
        self.weight = Parameter(empty(shape, device=device, dtype=dtype))
        self.register_parameter("bias", bias_like(self.weight, out_features, bias))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws the weight and the bias afresh."""
        bound = 1 / math.sqrt(self.in1_features)
        init.uniform_(self.weight, -bound, bound)
        if self.bias is not None:
            init.uniform_(self.bias, -bound, bound)

    def forward(self, input1: Tensor, input2: Tensor) -> Tensor:
        return F.bilinear(input1, input2, self.weight, self.bias)

    def extra_repr(self) -> str:
        return (
            f"in1_features={self.in1_features}, in2_features={self.in2_features}, "
            f"out_features={self.out_features}, bias={self.bias is not None}"
        )
