"""The sigmoid linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class SiLU(Module):
    r""":math:`x \sigma(x)`, also known as swish, element by element.

    The input may have any shape, which the output keeps.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.SiLU()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.2689,  1.7616])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.silu(input, self.inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""
