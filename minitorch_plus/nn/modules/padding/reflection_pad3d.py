"""The ``ReflectionPad3d`` layer."""

from __future__ import annotations

from .reflection_pad_nd import _ReflectionPadNd


class ReflectionPad3d(_ReflectionPadNd):
    """Pads ``(N, C, D, H, W)`` or ``(C, D, H, W)`` with its mirror image in the edge element.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom, front, back)``. Negative
            amounts crop.

    Example:
        >>> nn.ReflectionPad3d((2, 1, 0, 0, 0, 0))(torch.tensor([[[[1.0, 2.0, 3.0]]]]))
        tensor([[[[3., 2., 1., 2., 3., 2.]]]])
    """

    _dims = 3
