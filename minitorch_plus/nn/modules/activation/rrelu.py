"""The randomised leaky rectifier."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class RReLU(Module):
    """:math:`x` if :math:`x > 0`, else :math:`a x` with a random :math:`a`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        lower: The least slope. In eval mode, the slope is the mean of the two bounds.
        upper: The greatest slope.
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.RReLU().eval()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.2292,  2.0000])
    """

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, inplace: bool = False) -> None:
        super().__init__()
        self.lower = lower
        self.upper = upper
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.rrelu(input, self.lower, self.upper, self.training, self.inplace)

    def extra_repr(self) -> str:
        return f"lower={self.lower}, upper={self.upper}" + (
            ", inplace=True" if self.inplace else ""
        )
