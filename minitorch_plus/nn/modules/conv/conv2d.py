"""Convolution over images."""

from ...._tensor import Tensor
from ... import functional as F
from ._conv_forward_nd import _ConvForwardNd


class Conv2d(_ConvForwardNd):
    r"""Slides learned filters over images: :math:`y_o = b_o + \sum_c w_{o,c} \star x_c`.

    It maps ``([N,] in_channels, H, W)`` to ``([N,] out_channels, H2, W2)``. A size
    ``n`` becomes ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    Args:
        in_channels: Channels of the input.
        out_channels: The number of filters.
        kernel_size: The size of a filter.
        stride: The step from one position of the filter to the next.
        padding: The border added to each side, or ``"same"`` or ``"valid"``.
        dilation: The step between a filter's elements.
        groups: Splits the channels into this many independent convolutions.
        bias: Whether to learn :math:`b`.
        padding_mode: ``"zeros"``, ``"reflect"``, ``"replicate"`` or ``"circular"``.

    Example:
        >>> nn.Conv2d(3, 8, 3, stride=2)(torch.ones(4, 3, 9, 9)).shape
        torch.Size([4, 8, 4, 4])
    """

    _spatial_dims = 2

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        input, padding = self._padded(input)
        return F.conv2d(input, weight, bias, self.stride, padding, self.dilation, self.groups)
