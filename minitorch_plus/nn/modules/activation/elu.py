"""The exponential linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class ELU(Module):
    r""":math:`x` if :math:`x > 0`, else :math:`\alpha (e^x - 1)`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        alpha: How far below zero it levels off.
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.ELU()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.6321,  2.0000])
    """

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__()
        self.alpha = alpha
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.elu(input, self.alpha, self.inplace)

    def extra_repr(self) -> str:
        return f"alpha={self.alpha}" + (", inplace=True" if self.inplace else "")
