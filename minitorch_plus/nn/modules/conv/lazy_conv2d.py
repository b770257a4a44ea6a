"""The ``Conv2d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv2d import Conv2d


class LazyConv2d(_LazyConvXdMixin, Conv2d):  # type: ignore[misc]
    """A ``Conv2d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConv2d(8, 3)(torch.ones(4, 2, 5, 5)).shape
        torch.Size([4, 8, 3, 3])
    """

    cls_to_become = Conv2d
