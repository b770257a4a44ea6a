"""The ``MaxUnpool3d`` layer."""

from __future__ import annotations

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from .max_unpool_nd import _MaxUnpoolNd


class MaxUnpool3d(_MaxUnpoolNd):
    """Puts the maxima of ``MaxPool3d`` back where they were, among zeros.

    It takes the values and indices, ``(N, C, D, H, W)`` or ``(C, D, H, W)``. A spatial size ``n``
    becomes ``(n - 1) * stride - 2 * padding + kernel_size``, unless the call gives ``output_size``.

    Example:
        >>> pool = nn.MaxPool3d(2, return_indices=True)
        >>> values, indices = pool(torch.arange(16.0).view(1, 2, 2, 4))
        >>> nn.MaxUnpool3d(2)(values, indices)[0, 1]
        tensor([[ 0.,  0.,  0.,  0.],
                [ 0., 13.,  0., 15.]])
    """

    _dims = 3

    def forward(
        self, input: Tensor, indices: Tensor, output_size: Sequence[int] | None = None
    ) -> Tensor:
        return F.max_unpool3d(
            input, indices, self.kernel_size, self.stride, self.padding, output_size
        )
