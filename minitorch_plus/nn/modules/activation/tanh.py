"""The hyperbolic tangent."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Tanh(Module):
    r""":math:`\tanh(x)`, element by element.

    The input may have any shape, which the output keeps.

    Example:
        >>> activation = nn.Tanh()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.7616,  0.9640])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.tanh(input)
