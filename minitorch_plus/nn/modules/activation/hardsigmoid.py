"""The piecewise-linear sigmoid."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Hardsigmoid(Module):
    r""":math:`\operatorname{ReLU6}(x + 3) / 6`, element by element.

    Args:
        inplace: Whether to overwrite the input.

    Example:
        >>> nn.Hardsigmoid()(torch.tensor([-1.0, 2.0]))
        tensor([0.3333, 0.8333])
    """

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.hardsigmoid(input, self.inplace)
