"""The Mish activation."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Mish(Module):
    r""":math:`x \tanh(\log(1 + e^x))`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.Mish()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-0.3034,  1.9440])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.mish(input, self.inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""
