"""The ``ZeroPad2d`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from .constant_pad2d import ConstantPad2d


class ZeroPad2d(ConstantPad2d):
    """Pads the last two dimensions with zeros.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom)``. Negative amounts crop.

    Example:
        >>> nn.ZeroPad2d((2, 1, 0, 0))(torch.tensor([[[1.0, 2.0, 3.0]]]))
        tensor([[[0., 0., 1., 2., 3., 0.]]])
    """

    def __init__(self, padding: Sizes) -> None:
        super().__init__(padding, 0.0)

    def extra_repr(self) -> str:
        return f"{self.padding}"
