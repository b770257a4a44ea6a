"""Transposed convolution over volumes."""

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from ._conv_transpose_nd import _ConvTransposeNd


class ConvTranspose3d(_ConvTransposeNd):
    """The transpose of ``Conv3d``: each input element adds a scaled filter to the output.

    It maps ``([N,] in_channels, D, H, W)`` to ``([N,] out_channels, D2, H2, W2)``, by the formula
    and with the sizes of ``ConvTranspose1d`` along each spatial dimension. ``weight`` is
    ``(in_channels, out_channels / groups, kD, kH, kW)``.

    Example:
        >>> nn.ConvTranspose3d(8, 3, 3, stride=2)(torch.ones(4, 8, 4, 4, 4)).shape
        torch.Size([4, 3, 9, 9, 9])
    """

    _spatial_dims = 3

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return F.conv_transpose3d(*self._arguments(input, output_size))
