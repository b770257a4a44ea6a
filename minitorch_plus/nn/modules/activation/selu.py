"""The self-normalising exponential linear unit."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class SELU(Module):
    r""":math:`1.0507 \operatorname{ELU}(x)` with :math:`\alpha = 1.6733`, element by element.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> nn.SELU()(torch.tensor([-1.0, 2.0]))
        tensor([-1.1113,  2.1014])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.selu(input, self.inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""
