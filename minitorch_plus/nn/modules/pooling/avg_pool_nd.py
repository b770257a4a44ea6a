"""The ``_AvgPoolNd`` base class."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ..module import Module


class _AvgPoolNd(Module):
    """The settings of average pooling."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        """Sets the window. A size is an int, or a tuple with one for each spatial dimension.

        Args:
            kernel_size: The size of the window.
            stride: The step between windows; ``kernel_size`` by default.
            padding: How many zeros go on each side.
            ceil_mode: Round the output size up, which keeps a last, partial window.
            count_include_pad: Whether those zeros count towards the average.
        """
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = kernel_size if stride is None else stride
        self.padding = padding
        self.ceil_mode = ceil_mode
        self.count_include_pad = count_include_pad

    def extra_repr(self) -> str:
        return f"kernel_size={self.kernel_size}, stride={self.stride}, padding={self.padding}"
