"""The ``ReplicationPad1d`` layer."""

from __future__ import annotations

from .replication_pad_nd import _ReplicationPadNd


class ReplicationPad1d(_ReplicationPadNd):
    """Pads ``(N, C, L)`` or ``(C, L)`` with copies of the edge element.

    Args:
        padding: An int for every side, or ``(left, right)``. Negative amounts crop.

    Example:
        >>> nn.ReplicationPad1d((2, 1))(torch.tensor([[1.0, 2.0, 3.0]]))
        tensor([[1., 1., 1., 2., 3., 3.]])
    """

    _dims = 1
