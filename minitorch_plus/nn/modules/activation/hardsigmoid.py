"""The piecewise-linear sigmoid."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Hardsigmoid(Module):
    r""":math:`\operatorname{ReLU6}(x + 3) / 6`, element by element.

    The input may have any shape, which the output keeps.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.Hardsigmoid()
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([0.3333, 0.8333])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.hardsigmoid(input, self.inplace)
