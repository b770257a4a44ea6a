"""Convolution over volumes."""

from ...._tensor import Tensor
from ... import functional as F
from ._conv_forward_nd import _ConvForwardNd


class Conv3d(_ConvForwardNd):
    r"""Slides learned filters over volumes: :math:`y_o = b_o + \sum_c w_{o,c} \star x_c`.

    It maps ``([N,] in_channels, D, H, W)`` to ``([N,] out_channels, D2, H2, W2)``. A size
    ``n`` becomes ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    ``weight`` is ``(out_channels, in_channels / groups, kD, kH, kW)``.

    Example:
        >>> nn.Conv3d(3, 8, 3, stride=2)(torch.ones(4, 3, 9, 9, 9)).shape
        torch.Size([4, 8, 4, 4, 4])
    """

    _spatial_dims = 3

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        input, padding = self._padded(input)
        return F.conv3d(input, weight, bias, self.stride, padding, self.dilation, self.groups)
