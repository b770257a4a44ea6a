"""The cosine of the angle between vectors."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class CosineSimilarity(Module):
    r""":math:`x_1 \cdot x_2 / (\max(\|x_1\|, \epsilon) \max(\|x_2\|, \epsilon))`.

    The inputs broadcast, and the result has their shape without ``dim``.

    Args:
        dim: The dimension along which the vectors lie.
        eps: The least that a length counts for.

    Example:
        >>> nn.CosineSimilarity()(torch.tensor([[2.0, 0.0]]), torch.tensor([[0.0, 3.0]]))
        tensor([0.])
    """

    def __init__(self, dim: int = 1, eps: float = 1e-8) -> None:
        super().__init__()
        self.dim = dim
        self.eps = eps

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.cosine_similarity(x1, x2, self.dim, self.eps)
