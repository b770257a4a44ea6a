"""The logarithm of the sigmoid."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class LogSigmoid(Module):
    r""":math:`-\log(1 + e^{-x})`, element by element.

    The input may have any shape, which the output keeps.

    Example:
        >>> activation = nn.LogSigmoid()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-1.3133, -0.1269])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.logsigmoid(input)
