"""The ``ConstantPad1d`` layer."""

from __future__ import annotations

from .constant_pad_nd import _ConstantPadNd


class ConstantPad1d(_ConstantPadNd):
    """Pads the last dimension with a constant.

    Args:
        padding: An int for every side, or ``(left, right)``. Negative amounts crop.
        value: The constant.

    Example:
        >>> nn.ConstantPad1d((2, 1), 9.0)(torch.tensor([[1.0, 2.0, 3.0]]))
        tensor([[9., 9., 1., 2., 3., 9.]])
    """

    _dims = 1
