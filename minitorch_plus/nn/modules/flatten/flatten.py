"""The layer that merges dimensions."""

from ...._tensor import Tensor
from ..module import Module


class Flatten(Module):
    """Merges a run of dimensions into one: by default, ``(N, *)`` becomes ``(N, features)``.

    Args:
        start_dim: The first dimension to merge.
        end_dim: The last, which is included.

    Example:
        >>> nn.Flatten()(torch.ones(8, 3, 4, 4)).shape
        torch.Size([8, 48])
    """

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__()
        self.start_dim = start_dim
        self.end_dim = end_dim

    def forward(self, input: Tensor) -> Tensor:
        return input.flatten(self.start_dim, self.end_dim)

    def extra_repr(self) -> str:
        return f"start_dim={self.start_dim}, end_dim={self.end_dim}"
