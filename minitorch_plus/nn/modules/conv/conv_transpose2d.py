"""Transposed convolution over images."""

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from ._conv_transpose_nd import _ConvTransposeNd


class ConvTranspose2d(_ConvTransposeNd):
    """The transpose of ``Conv2d``: each input element adds a scaled filter to the output.

    The formula is that of ``ConvTranspose1d``, along each spatial dimension. ``weight`` is
    ``(in_channels, out_channels / groups, kH, kW)``.

    It maps ``([N,] in_channels, H, W)`` to ``([N,] out_channels, H2, W2)``. A size ``n`` becomes
    ``(n - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1``, plus ``output_padding``.
    Give ``output_size`` to the call to have that worked out.

    Example:
        >>> nn.ConvTranspose2d(8, 3, 3, stride=2)(torch.ones(4, 8, 4, 4)).shape
        torch.Size([4, 3, 9, 9])
    """

    _spatial_dims = 2

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return F.conv_transpose2d(*self._arguments(input, output_size))
