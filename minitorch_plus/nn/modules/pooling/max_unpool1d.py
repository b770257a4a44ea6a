"""The ``MaxUnpool1d`` layer."""

from __future__ import annotations

from collections.abc import Sequence

from ...._tensor import Tensor
from ... import functional as F
from .max_unpool_nd import _MaxUnpoolNd


class MaxUnpool1d(_MaxUnpoolNd):
    """Puts the maxima of ``MaxPool1d`` back where they were, among zeros.

    It takes the values and indices, ``(N, C, L)`` or ``(C, L)``. A spatial size ``n`` becomes
    ``(n - 1) * stride - 2 * padding + kernel_size``, unless the call gives ``output_size``.

    Example:
        >>> pool = nn.MaxPool1d(2, return_indices=True)
        >>> values, indices = pool(torch.arange(4.0).view(1, 4))
        >>> nn.MaxUnpool1d(2)(values, indices)
        tensor([[0., 1., 0., 3.]])
    """

    _dims = 1

    def forward(
        self, input: Tensor, indices: Tensor, output_size: Sequence[int] | None = None
    ) -> Tensor:
        return F.max_unpool1d(
            input, indices, self.kernel_size, self.stride, self.padding, output_size
        )
