"""The smooth rectifier."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Softplus(Module):
    r""":math:`\log(1 + e^{\beta x}) / \beta`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        beta: How sharply the curve bends at zero.
        threshold: Where ``beta * x`` is above this, the result is ``x`` itself.

    Example:
        >>> activation = nn.Softplus()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([0.3133, 2.1269])
    """

    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        super().__init__()
        self.beta = beta
        self.threshold = threshold

    def forward(self, input: Tensor) -> Tensor:
        return F.softplus(input, self.beta, self.threshold)

    def extra_repr(self) -> str:
        return f"beta={self.beta}, threshold={self.threshold}"
