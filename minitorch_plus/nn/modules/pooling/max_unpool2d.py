"""The ``MaxUnpool2d`` layer."""

from __future__ import annotations

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from .max_unpool_nd import _MaxUnpoolNd


class MaxUnpool2d(_MaxUnpoolNd):
    """Puts the maxima of ``MaxPool2d`` back where they were, among zeros.

    It takes the values and indices, ``(N, C, H, W)`` or ``(C, H, W)``. A spatial size ``n`` becomes
    ``(n - 1) * stride - 2 * padding + kernel_size``, unless the call gives ``output_size``.

    Example:
        >>> pool = nn.MaxPool2d(2, return_indices=True)
        >>> values, indices = pool(torch.arange(16.0).view(1, 4, 4))
        >>> nn.MaxUnpool2d(2)(values, indices)
        tensor([[[ 0.,  0.,  0.,  0.],
                 [ 0.,  5.,  0.,  7.],
                 [ 0.,  0.,  0.,  0.],
                 [ 0., 13.,  0., 15.]]])
    """

    _dims = 2

    def forward(
        self, input: Tensor, indices: Tensor, output_size: Sequence[int] | None = None
    ) -> Tensor:
        return F.max_unpool2d(
            input, indices, self.kernel_size, self.stride, self.padding, output_size
        )
