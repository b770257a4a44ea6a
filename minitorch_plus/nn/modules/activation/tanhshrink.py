"""The smooth shrinkage."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Tanhshrink(Module):
    r""":math:`x - \tanh(x)`, element by element.

    The input may have any shape, which the output keeps.

    Example:
        >>> activation = nn.Tanhshrink()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.2384,  1.0360])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.tanhshrink(input)
