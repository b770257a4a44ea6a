"""The ``ReflectionPad1d`` layer."""

from __future__ import annotations

from .reflection_pad_nd import _ReflectionPadNd


class ReflectionPad1d(_ReflectionPadNd):
    """Pads ``(N, C, L)`` or ``(C, L)`` with its mirror image in the edge element.

    Args:
        padding: An int for every side, or ``(left, right)``. Negative amounts crop.

    Example:
        >>> nn.ReflectionPad1d((2, 1))(torch.tensor([[1.0, 2.0, 3.0]]))
        tensor([[3., 2., 1., 2., 3., 2.]])
    """

    _dims = 1
