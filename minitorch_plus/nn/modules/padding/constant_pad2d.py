"""The ``ConstantPad2d`` layer."""

from __future__ import annotations

from .constant_pad_nd import _ConstantPadNd


class ConstantPad2d(_ConstantPadNd):
    """Pads the last two dimensions with a constant.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom)``. Negative amounts crop.
        value: The constant.

    Example:
        >>> nn.ConstantPad2d((2, 1, 0, 0), 9.0)(torch.tensor([[[1.0, 2.0, 3.0]]]))
        tensor([[[9., 9., 1., 2., 3., 9.]]])
    """

    _dims = 2
