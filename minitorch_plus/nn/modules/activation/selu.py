"""The self-normalising exponential linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class SELU(Module):
    r""":math:`1.0507 \operatorname{ELU}(x)` with :math:`\alpha = 1.6733`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.SELU()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-1.1113,  2.1014])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.selu(input, self.inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""
