"""The ``_AdaptiveMaxPoolNd`` base class."""

from __future__ import annotations

from ...._ops.pooling.adaptive import OutputSize
from ..module import Module


class _AdaptiveMaxPoolNd(Module):
    """The settings of adaptive max pooling."""

    def __init__(self, output_size: OutputSize, return_indices: bool = False) -> None:
        super().__init__()
        self.output_size = output_size
        self.return_indices = return_indices

    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"
