"""The threshold layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from ..module import Module


class Threshold(Module):
    """:math:`x` if it is above a threshold, else a constant, element by element.

    The input may have any shape, which the output keeps.

    Args:
        threshold: Inputs up to this are replaced.
        value: What replaces them.
        inplace: Whether to overwrite the input.

    Example:
        >>> activation = nn.Threshold(1.0, -1.0)
        >>> activation(torch.tensor([-1.0, 2.0]))
        tensor([-1.,  2.])
    """

    def __init__(self, threshold: float, value: float, inplace: bool = False) -> None:
        super().__init__()
        self.threshold = threshold
        self.value = value
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return F.threshold(input, self.threshold, self.value, self.inplace)

    def extra_repr(self) -> str:
        return f"threshold={self.threshold}, value={self.value}" + (
            ", inplace=True" if self.inplace else ""
        )
