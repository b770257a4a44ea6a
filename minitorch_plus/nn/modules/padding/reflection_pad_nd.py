"""The ``_ReflectionPadNd`` base class."""

from __future__ import annotations

from .pad_nd import _PadNd


class _ReflectionPadNd(_PadNd):
    """Pads a tensor with its mirror image in the edge element."""

    _mode = "reflect"
