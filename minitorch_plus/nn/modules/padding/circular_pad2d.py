"""The ``CircularPad2d`` layer."""

from __future__ import annotations

from .circular_pad_nd import _CircularPadNd


class CircularPad2d(_CircularPadNd):
    """Pads ``(N, C, H, W)`` or ``(C, H, W)`` with values from the opposite side.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom)``. Negative amounts crop.

    Example:
        >>> nn.CircularPad2d((2, 1, 0, 0))(torch.tensor([[[1.0, 2.0, 3.0]]]))
        tensor([[[2., 3., 1., 2., 3., 1.]]])
    """

    _dims = 2
