"""The ``_MaxPoolNd`` base class."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ..module import Module


class _MaxPoolNd(Module):
    """The settings of max pooling."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        """Sets the window. A size is an int, or a tuple with one for each spatial dimension.

        Args:
            kernel_size: The size of the window.
            stride: The step between windows; ``kernel_size`` by default.
            padding: How far windows may hang over each edge. The padding never wins.
            dilation: The step between the elements of a window.
            return_indices: Also return where each maximum was, for unpooling.
            ceil_mode: Round the output size up, which keeps a last, partial window.
        """
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = kernel_size if stride is None else stride
        self.padding = padding
        self.dilation = dilation
        self.return_indices = return_indices
        self.ceil_mode = ceil_mode

    def extra_repr(self) -> str:
        return (
            f"kernel_size={self.kernel_size}, stride={self.stride}, padding={self.padding}, "
            f"dilation={self.dilation}, ceil_mode={self.ceil_mode}"
        )
