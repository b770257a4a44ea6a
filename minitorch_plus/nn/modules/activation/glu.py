"""The gated linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class GLU(Module):
    r""":math:`a \sigma(b)`, where :math:`a` and :math:`b` are the two halves of the input.

    Args:
        dim: The dimension to split, whose size is halved.

    Example:
        >>> nn.GLU()(torch.tensor([-1.0, 2.0]))
        tensor([-0.8808])
    """

    def __init__(self, dim: int = -1) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return F.glu(input, self.dim)

    def extra_repr(self) -> str:
        return f"dim={self.dim}"
