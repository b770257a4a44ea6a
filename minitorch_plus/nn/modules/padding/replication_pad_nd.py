"""The ``_ReplicationPadNd`` base class."""

from __future__ import annotations

from .pad_nd import _PadNd


class _ReplicationPadNd(_PadNd):
    """Pads a tensor with copies of the edge element."""

    _mode = "replicate"
