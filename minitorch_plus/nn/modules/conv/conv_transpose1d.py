"""Transposed convolution over sequences."""

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from ._conv_transpose_nd import _ConvTransposeNd


class ConvTranspose1d(_ConvTransposeNd):
    r"""The transpose of ``Conv1d``: each input element adds a scaled filter to the output.

    .. math::

        y_{o,\; s i + d k - p} \gets y_{o,\; s i + d k - p} + w_{c,o,k} \, x_{c,i}

    Here :math:`s` is the stride, :math:`d` the dilation and :math:`p` the padding, and :math:`y`
    starts as the bias. ``weight`` is ``(in_channels, out_channels / groups, kernel_size)``.

    It maps ``([N,] in_channels, L)`` to ``([N,] out_channels, L2)``. A size ``n`` becomes
    ``(n - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1``, plus ``output_padding``.
    Give ``output_size`` to the call to have that worked out.

    Example:
        >>> nn.ConvTranspose1d(8, 3, 3, stride=2)(torch.ones(4, 8, 4)).shape
        torch.Size([4, 3, 9])
    """

    _spatial_dims = 1

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        return F.conv_transpose1d(*self._arguments(input, output_size))
