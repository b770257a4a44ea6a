"""The ``ConvTranspose3d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv_transpose3d import ConvTranspose3d


class LazyConvTranspose3d(_LazyConvXdMixin, ConvTranspose3d):  # type: ignore[misc]
    """A ``ConvTranspose3d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConvTranspose3d(8, 3)(torch.ones(4, 2, 5, 5, 5)).shape
        torch.Size([4, 8, 7, 7, 7])
    """

    cls_to_become = ConvTranspose3d
