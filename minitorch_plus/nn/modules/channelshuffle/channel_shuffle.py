"""The ``ChannelShuffle`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class ChannelShuffle(Module):
    """Cuts the channels of ``(N, C, *)`` into ``groups`` equal runs, and interleaves them.

    Args:
        groups: The number of runs, which must divide ``C``.

    Example:
        >>> nn.ChannelShuffle(2)(torch.arange(6).view(1, 6, 1)).flatten()
        tensor([0, 3, 1, 4, 2, 5])
    """

    def __init__(self, groups: int) -> None:
        super().__init__()
        self.groups = groups

    def forward(self, input: Tensor) -> Tensor:
        return F.channel_shuffle(input, self.groups)

    def extra_repr(self) -> str:
        return f"groups={self.groups}"
