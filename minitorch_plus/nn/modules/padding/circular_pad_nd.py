"""The ``_CircularPadNd`` base class."""

from __future__ import annotations

from .pad_nd import _PadNd


class _CircularPadNd(_PadNd):
    """Pads a tensor with values from the opposite side."""

    _mode = "circular"
