"""The ``PixelUnshuffle`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class PixelUnshuffle(Module):
    """Undoes ``PixelShuffle``: ``(*, C, H * r, W * r)`` becomes ``(*, C * r * r, H, W)``.

    Args:
        downscale_factor: ``r``.

    Example:
        >>> nn.PixelUnshuffle(2)(torch.ones(3, 4, 6)).shape
        torch.Size([12, 2, 3])
    """

    def __init__(self, downscale_factor: int) -> None:
        super().__init__()
        self.downscale_factor = downscale_factor

    def forward(self, input: Tensor) -> Tensor:
        return F.pixel_unshuffle(input, self.downscale_factor)

    def extra_repr(self) -> str:
        return f"downscale_factor={self.downscale_factor}"
