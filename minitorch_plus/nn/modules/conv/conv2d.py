"""Convolution over images."""

from ...._tensor import Tensor
from ... import functional as F
from ._conv_forward_nd import _ConvForwardNd


class Conv2d(_ConvForwardNd):
    r"""Slides learned filters over images.

    .. math::

        y_{o,i,j} = b_o + \sum_c \sum_{k,l} w_{o,c,k,l} \, x_{c,\; s i + d k,\; s j + d l}

    Here :math:`x` is the padded input, :math:`s` the stride and :math:`d` the dilation. It maps
    ``([N,] in_channels, H, W)`` to ``([N,] out_channels, H2, W2)``. A size ``n`` becomes
    ``(n + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    ``weight`` is ``(out_channels, in_channels / groups, kH, kW)``. It and ``bias`` start uniform
    within :math:`\pm 1 / \sqrt n`, for filters of :math:`n` elements.

    Example:
        >>> nn.Conv2d(3, 8, 3, stride=2)(torch.ones(4, 3, 9, 9)).shape
        torch.Size([4, 8, 4, 4])
    """

    _spatial_dims = 2

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        input, padding = self._padded(input)
        return F.conv2d(input, weight, bias, self.stride, padding, self.dilation, self.groups)
