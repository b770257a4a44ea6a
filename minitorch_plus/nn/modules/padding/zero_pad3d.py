"""The ``ZeroPad3d`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from .constant_pad3d import ConstantPad3d


class ZeroPad3d(ConstantPad3d):
    """Pads the last three dimensions with zeros.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom, front, back)``. Negative
            amounts crop.

    Example:
        >>> nn.ZeroPad3d((2, 1, 0, 0, 0, 0))(torch.tensor([[[[1.0, 2.0, 3.0]]]]))
        tensor([[[[0., 0., 1., 2., 3., 0.]]]])
    """

    def __init__(self, padding: Sizes) -> None:
        super().__init__(padding, 0.0)

    def extra_repr(self) -> str:
        return f"{self.padding}"
