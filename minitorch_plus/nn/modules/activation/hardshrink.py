"""Hard shrinkage."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Hardshrink(Module):
    r""":math:`x` if :math:`|x| > \lambda`, else 0, element by element.

    The input may have any shape, which the output keeps.

    Args:
        lambd: The half-width :math:`\lambda` of the band that becomes zero.

    Example:
        >>> activation = nn.Hardshrink()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-1.,  2.])
    """

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__()
        self.lambd = lambd

    def forward(self, input: Tensor) -> Tensor:
        return F.hardshrink(input, self.lambd)

    def extra_repr(self) -> str:
        return f"{self.lambd}"
