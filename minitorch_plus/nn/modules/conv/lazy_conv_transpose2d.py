"""The ``ConvTranspose2d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv_transpose2d import ConvTranspose2d


class LazyConvTranspose2d(_LazyConvXdMixin, ConvTranspose2d):  # type: ignore[misc]
    """A ``ConvTranspose2d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConvTranspose2d(8, 3)(torch.ones(4, 2, 5, 5)).shape
        torch.Size([4, 8, 7, 7])
    """

    cls_to_become = ConvTranspose2d
