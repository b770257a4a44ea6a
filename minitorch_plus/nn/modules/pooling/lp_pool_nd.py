"""The ``_LPPoolNd`` base class."""

from __future__ import annotations

from ...._ops.arguments import Sizes
from ..module import Module


class _LPPoolNd(Module):
    """The settings of power-average pooling."""

    def __init__(
        self,
        norm_type: float,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        ceil_mode: bool = False,
    ) -> None:
        """Sets the window. A size is an int, or a tuple with one for each spatial dimension.

        Args:
            norm_type: The power :math:`p`.
            kernel_size: The size of the window.
            stride: The step between windows; ``kernel_size`` by default.
            ceil_mode: Round the output size up, which keeps a last, partial window.
        """
        super().__init__()
        self.norm_type = norm_type
        self.kernel_size = kernel_size
        self.stride = stride
        self.ceil_mode = ceil_mode

    def extra_repr(self) -> str:
        return (
            f"norm_type={self.norm_type}, kernel_size={self.kernel_size}, stride={self.stride}, "
            f"ceil_mode={self.ceil_mode}"
        )
