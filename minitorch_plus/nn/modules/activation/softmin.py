"""Costs to probabilities."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Softmin(Module):
    r""":math:`e^{-x_i} / \sum_j e^{-x_j}` along one dimension. The shape is kept.

    Args:
        dim: Where results sum to 1. If None, it is guessed from the number of dimensions, with a
            warning.

    Example:
        >>> nn.Softmin(dim=0)(torch.tensor([-1.0, 2.0]))
        tensor([0.9526, 0.0474])
    """

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return F.softmin(input, self.dim)

    def extra_repr(self) -> str:
        return f"dim={self.dim}"
