"""The ``Fold`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Fold(Module):
    """Adds patches into an image: ``(N, C * kH * kW, patches)`` becomes ``(N, C, H, W)``.

    It is the transpose of ``Unfold``, so overlaps add up. The batch dimension may be left out.

    Args:
        output_size: ``(H, W)``.
        kernel_size: The size of a patch, ``(kH, kW)``.
        dilation: The step between the pixels of a patch.
        padding: How many zeros go on each side of the image.
        stride: The step between patches.

    Example:
        >>> nn.Fold((1, 3), (1, 2))(torch.ones(2, 2))
        tensor([[[1., 2., 1.]]])
    """

    def __init__(
        self,
        output_size: Sizes,
        kernel_size: Sizes,
        dilation: Sizes = 1,
        padding: Sizes = 0,
        stride: Sizes = 1,
    ) -> None:
        super().__init__()
        self.output_size = output_size
        self.kernel_size = kernel_size
        self.dilation = dilation
        self.padding = padding
        self.stride = stride

    def forward(self, input: Tensor) -> Tensor:
        return F.fold(
            input, self.output_size, self.kernel_size, self.dilation, self.padding, self.stride
        )

    def extra_repr(self) -> str:
        return (
            f"output_size={self.output_size}, kernel_size={self.kernel_size}, "
            f"dilation={self.dilation}, padding={self.padding}, stride={self.stride}"
        )
