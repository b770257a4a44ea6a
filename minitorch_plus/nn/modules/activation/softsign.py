"""The softsign activation."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Softsign(Module):
    """:math:`x / (1 + |x|)`, element by element.

    The input may have any shape, which the output keeps.

    Example:
        >>> activation = nn.Softsign()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.5000,  0.6667])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.softsign(input)
