"""The ``ConvTranspose1d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv_transpose1d import ConvTranspose1d


class LazyConvTranspose1d(_LazyConvXdMixin, ConvTranspose1d):  # type: ignore[misc]
    """A ``ConvTranspose1d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConvTranspose1d(8, 3)(torch.ones(4, 2, 5)).shape
        torch.Size([4, 8, 7])
    """

    cls_to_become = ConvTranspose1d
