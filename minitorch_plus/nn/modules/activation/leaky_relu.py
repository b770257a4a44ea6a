"""The leaky rectifier."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class LeakyReLU(Module):
    """:math:`x` if :math:`x > 0`, else :math:`a x`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        negative_slope: The slope :math:`a` below zero.
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.LeakyReLU(0.1)
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.1000,  2.0000])
    """

    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        super().__init__()
        self.negative_slope = negative_slope
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.leaky_relu(input, self.negative_slope, self.inplace)

    def extra_repr(self) -> str:
        return f"negative_slope={self.negative_slope}" + (", inplace=True" if self.inplace else "")
