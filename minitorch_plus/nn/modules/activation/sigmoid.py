"""The logistic activation."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Sigmoid(Module):
    r""":math:`\sigma(x) = 1 / (1 + e^{-x})`, element by element.

    The input may have any shape, which the output keeps.

    Example:
        >>> activation = nn.Sigmoid()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([0.2689, 0.8808])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.sigmoid(input)
