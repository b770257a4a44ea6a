"""The ``_MaxUnpoolNd`` base class."""

from __future__ import annotations

from typing import ClassVar

from ...._ops.arguments import Sizes
from ..module import Module
from ..utils import _ntuple


class _MaxUnpoolNd(Module):
    """The settings of unpooling."""

    _dims: ClassVar[int]

    def __init__(self, kernel_size: Sizes, stride: Sizes | None = None, padding: Sizes = 0) -> None:
        """Takes the settings of the pool that it undoes.

        Args:
            kernel_size: The size of that pool's window.
            stride: Its step between windows; ``kernel_size`` by default.
            padding: Its padding.
        """
        super().__init__()
        self.kernel_size = _ntuple(self._dims)(kernel_size)
        self.stride = _ntuple(self._dims)(kernel_size if stride is None else stride)
        self.padding = _ntuple(self._dims)(padding)

    def extra_repr(self) -> str:
        return f"kernel_size={self.kernel_size}, stride={self.stride}, padding={self.padding}"
