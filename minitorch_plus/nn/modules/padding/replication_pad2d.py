"""The ``ReplicationPad2d`` layer."""

from __future__ import annotations

from .replication_pad_nd import _ReplicationPadNd


class ReplicationPad2d(_ReplicationPadNd):
    """Pads ``(N, C, H, W)`` or ``(C, H, W)`` with copies of the edge element.

    Args:
        padding: An int for every side, or ``(left, right, top, bottom)``. Negative amounts crop.

    Example:
        >>> nn.ReplicationPad2d((2, 1, 0, 0))(torch.tensor([[[1.0, 2.0, 3.0]]]))
        tensor([[[1., 1., 1., 2., 3., 3.]]])
    """

    _dims = 2
