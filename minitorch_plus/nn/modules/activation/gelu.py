"""The Gaussian error linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class GELU(Module):
    r""":math:`x \Phi(x)`, where :math:`\Phi` is the normal CDF, element by element.

    The input may have any shape, which the output keeps.

    Args:
        approximate: ``"none"``, or ``"tanh"`` to estimate :math:`\Phi(x)` as
            :math:`(1 + \tanh(\sqrt{2 / \pi} \, (x + 0.044715 x^3))) / 2`.

    Example:
        >>> activation = nn.GELU()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.1587,  1.9545])
    """

    def __init__(self, approximate: str = "none") -> None:
        super().__init__()
        self.approximate = approximate

    def forward(self, input: Tensor) -> Tensor:
        return F.gelu(input, self.approximate)

    def extra_repr(self) -> str:
        return f"approximate={self.approximate!r}"
