"""The ``_ConstantPadNd`` base class."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from .pad_nd import _PadNd


class _ConstantPadNd(_PadNd):
    """Pads the last dimensions with one value."""

    def __init__(self, padding: Sizes, value: float) -> None:
        super().__init__(padding)
        self.value = value

    def forward(self, input: Tensor) -> Tensor:
        return F.pad(input, self.padding, "constant", self.value)

    def extra_repr(self) -> str:
        return f"padding={self.padding}, value={self.value}"
