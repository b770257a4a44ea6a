"""The ``CircularPad1d`` layer."""

from __future__ import annotations

from .circular_pad_nd import _CircularPadNd


class CircularPad1d(_CircularPadNd):
    """Pads ``(N, C, L)`` or ``(C, L)`` with values from the opposite side.

    Args:
        padding: An int for every side, or ``(left, right)``. Negative amounts crop.

    Example:
        >>> nn.CircularPad1d((2, 1))(torch.tensor([[1.0, 2.0, 3.0]]))
        tensor([[2., 3., 1., 2., 3., 1.]])
    """

    _dims = 1
