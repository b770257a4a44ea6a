"""The ``CircularPad3d`` layer."""

from __future__ import annotations

from .circular_pad_nd import _CircularPadNd


class CircularPad3d(_CircularPadNd):
    """Pads ``(N, C, D, H, W)`` or ``(C, D, H, W)`` with values from the opposite side.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom, front, back)``. Negative
            amounts crop.

    Example:
        >>> nn.CircularPad3d((2, 1, 0, 0, 0, 0))(torch.tensor([[[[1.0, 2.0, 3.0]]]]))
        tensor([[[[2., 3., 1., 2., 3., 1.]]]])
    """

    _dims = 3
