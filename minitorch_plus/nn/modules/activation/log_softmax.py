"""Scores to log-probabilities."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class LogSoftmax(Module):
    r""":math:`x_i - \log \sum_j e^{x_j}` along one dimension. The shape is kept.

    Args:
        dim: Where to normalise. If None, it is guessed from the number of dimensions, with a
            warning.

    Example:
        >>> nn.LogSoftmax(dim=0)(torch.tensor([-1.0, 2.0]))
        tensor([-3.0486, -0.0486])
    """

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return F.log_softmax(input, self.dim)

    def extra_repr(self) -> str:
        return f"dim={self.dim}"
