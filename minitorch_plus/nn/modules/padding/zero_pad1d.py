"""The ``ZeroPad1d`` layer."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from .constant_pad1d import ConstantPad1d


class ZeroPad1d(ConstantPad1d):
    """Pads the last dimension with zeros.

    Args:
        padding: An int for every side, or ``(left, right)``. Negative amounts crop.

    Example:
        >>> nn.ZeroPad1d((2, 1))(torch.tensor([[1.0, 2.0, 3.0]]))
        tensor([[0., 0., 1., 2., 3., 0.]])
    """

    def __init__(self, padding: Sizes) -> None:
        super().__init__(padding, 0.0)

    def extra_repr(self) -> str:
        return f"{self.padding}"
