"""The ``Conv3d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv3d import Conv3d


class LazyConv3d(_LazyConvXdMixin, Conv3d):  # type: ignore[misc]
    """A ``Conv3d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConv3d(8, 3)(torch.ones(4, 2, 5, 5, 5)).shape
        torch.Size([4, 8, 3, 3, 3])
    """

    cls_to_become = Conv3d
