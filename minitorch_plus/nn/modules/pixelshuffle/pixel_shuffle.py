"""The ``PixelShuffle`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class PixelShuffle(Module):
    """Trades channels for resolution: ``(*, C * r * r, H, W)`` becomes ``(*, C, H * r, W * r)``.

    Args:
        upscale_factor: ``r``.

    Example:
        >>> nn.PixelShuffle(2)(torch.arange(4).view(4, 1, 1))
        tensor([[[0, 1],
                 [2, 3]]])
    """

    def __init__(self, upscale_factor: int) -> None:
        super().__init__()
        self.upscale_factor = upscale_factor

    def forward(self, input: Tensor) -> Tensor:
        return F.pixel_shuffle(input, self.upscale_factor)

    def extra_repr(self) -> str:
        return f"upscale_factor={self.upscale_factor}"
