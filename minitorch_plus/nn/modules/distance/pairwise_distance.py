"""The distance between matching vectors."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class PairwiseDistance(Module):
    r""":math:`\|x_1 - x_2 + \epsilon\|_p`, from two of ``(*, features)`` to ``(*)``.

    Args:
        p: The order of the norm.
        eps: Added to every difference, so that equal vectors have a gradient.
        keepdim: Keep the last dimension, with size 1.

    Example:
        >>> nn.PairwiseDistance()(torch.tensor([[3.0, 4.0]]), torch.zeros(1, 2))
        tensor([5.0000])
    """

    def __init__(self, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False) -> None:
        super().__init__()
        self.norm = p
        self.eps = eps
        self.keepdim = keepdim

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.pairwise_distance(x1, x2, self.norm, self.eps, self.keepdim)
