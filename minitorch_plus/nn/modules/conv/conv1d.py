"""Convolution over sequences."""

from ...._tensor import Tensor
from ... import functional as F
from ._conv_forward_nd import _ConvForwardNd


class Conv1d(_ConvForwardNd):
    r"""Slides learned filters over sequences.

    .. math::

        y_{o,i} = b_o + \sum_c \sum_k w_{o,c,k} \, x_{c,\; s i + d k}

    Here :math:`x` is the padded input, :math:`s` the stride and :math:`d` the dilation. It maps
    ``([N,] in_channels, L)`` to ``([N,] out_channels, L2)``, where ``L2`` is
    ``(L + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1``.

    ``weight`` is ``(out_channels, in_channels / groups, kernel_size)``.

    Example:
        >>> nn.Conv1d(3, 8, 3, stride=2)(torch.ones(4, 3, 9)).shape
        torch.Size([4, 8, 4])
    """

    _spatial_dims = 1

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        input, padding = self._padded(input)
        return F.conv1d(input, weight, bias, self.stride, padding, self.dilation, self.groups)
