"""The ``Unfold`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Unfold(Module):
    """Makes a column of each patch: ``(N, C, H, W)`` becomes ``(N, C * kH * kW, patches)``.

    The batch dimension may be left out.

    Args:
        kernel_size: The size of a patch, ``(kH, kW)``.
        dilation: The step between the pixels of a patch.
        padding: How many zeros go on each side of the image.
        stride: The step between patches.

    Example:
        >>> nn.Unfold((1, 2))(torch.tensor([[[1.0, 2.0, 3.0]]]))
        tensor([[1., 2.],
                [2., 3.]])
    """

    def __init__(
        self, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
    ) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.dilation = dilation
        self.padding = padding
        self.stride = stride

    def forward(self, input: Tensor) -> Tensor:
        return F.unfold(input, self.kernel_size, self.dilation, self.padding, self.stride)

    def extra_repr(self) -> str:
        return (
            f"kernel_size={self.kernel_size}, dilation={self.dilation}, padding={self.padding}, "
            f"stride={self.stride}"
        )
