"""The ``Conv1d`` that learns its number of input channels."""

from ._lazy_conv import _LazyConvXdMixin
from .conv1d import Conv1d


class LazyConv1d(_LazyConvXdMixin, Conv1d):  # type: ignore[misc]
    """A ``Conv1d`` that takes ``in_channels`` from its first input.

    Example:
        >>> nn.LazyConv1d(8, 3)(torch.ones(4, 2, 5)).shape
        torch.Size([4, 8, 3])
    """

    cls_to_become = Conv1d
