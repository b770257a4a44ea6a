"""The ``_AdaptiveAvgPoolNd`` base class."""

from __future__ import annotations

from ...._ops.pooling.adaptive import OutputSize
from ..module import Module


class _AdaptiveAvgPoolNd(Module):
    """The setting of adaptive average pooling."""

    def __init__(self, output_size: OutputSize) -> None:
        super().__init__()
        self.output_size = output_size

    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"
