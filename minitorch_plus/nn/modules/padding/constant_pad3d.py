"""The ``ConstantPad3d`` layer."""

from __future__ import annotations

from .constant_pad_nd import _ConstantPadNd


class ConstantPad3d(_ConstantPadNd):
    """Pads the last three dimensions with a constant.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom, front, back)``. Negative
            amounts crop.
        value: The constant.

    Example:
        >>> nn.ConstantPad3d((2, 1, 0, 0, 0, 0), 9.0)(torch.tensor([[[[1.0, 2.0, 3.0]]]]))
        tensor([[[[9., 9., 1., 2., 3., 9.]]]])
    """

    _dims = 3
