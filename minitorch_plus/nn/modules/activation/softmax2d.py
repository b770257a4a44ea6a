"""Softmax over the channels of images."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Softmax2d(Module):
    """At each pixel of ``(N, C, H, W)`` or ``(C, H, W)``, the softmax over the ``C`` channels.

    Example:
        >>> nn.Softmax2d()(torch.zeros(2, 1, 1)).flatten()
        tensor([0.5000, 0.5000])
    """

    def forward(self, input: Tensor) -> Tensor:
        if input.ndim not in (3, 4):
            raise ValueError(f"Softmax2d: expected input to be 3D or 4D, got {list(input.shape)}")
        return F.softmax(input, -3)
