"""The ``_PadNd`` base class."""

from __future__ import annotations

from typing import ClassVar

from ...._ops.arguments import Sizes
from ...._tensor import Tensor
from ... import functional as F
from ..module import Module
from ..utils import _ntuple


class _PadNd(Module):
    """Pads the last dimensions with the tensor's own values."""

    _dims: ClassVar[int]
    _mode: ClassVar[str]

    def __init__(self, padding: Sizes) -> None:
        super().__init__()
        self.padding = _ntuple(2 * self._dims)(padding)

    def forward(self, input: Tensor) -> Tensor:
        return F.pad(input, self.padding, self._mode)

    def extra_repr(self) -> str:
        return f"{self.padding}"
