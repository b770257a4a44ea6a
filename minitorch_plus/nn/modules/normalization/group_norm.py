"""The ``GroupNorm`` layer."""

from __future__ import annotations

from ...._core.device import DeviceLike
from ...._core.dtypes import DTypeLike
from ...._tensor import Tensor
from ... import functional as F
from ...parameter import Parameter
from ..affine import add_affine, reset_affine
from ..module import Module
from ..module.parameter_shortcut import shortcut


class GroupNorm(Module):
    r"""Normalises each group of channels of each sample of ``(N, C, *)``.

    .. math::

        y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} \, \gamma + \beta

    The statistics are over a group's channels and all their positions, in training and evaluation
    alike. The shape is kept.

    Args:
        num_groups: Into how many equal runs the channels are cut.
        num_channels: ``C``.
        eps: Added to the variance.
        affine: Learn a weight and a bias for each channel.
        bias: With ``affine``, whether there is a bias.

    Example:
        >>> nn.GroupNorm(2, 4)(torch.tensor([[1.0, 3.0, 20.0, 10.0]])).detach()
        tensor([[-1.0000,  1.0000,  1.0000, -1.0000]])
    """

    weight: Parameter = shortcut()
    bias: Parameter = shortcut()

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: DeviceLike | None = None,
        dtype: DTypeLike | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.num_groups = num_groups
        self.num_channels = num_channels
        self.eps = eps
        self.affine = affine
        if num_channels % num_groups:
            raise ValueError(
                f"num_channels ({num_channels}) must be divisible by num_groups ({num_groups})"
            )
        add_affine(self, num_channels, device, dtype, weight=affine, bias=affine and bias)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Sets the weight to 1 and the bias to 0."""
        reset_affine(self.weight, self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        return (
            f"{self.num_groups}, {self.num_channels}, eps={self.eps}, affine={self.affine}, "
            f"bias={self.bias is not None}"
        )
