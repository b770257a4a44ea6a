"""The ``Dropout1d`` layer."""

from __future__ import annotations

from ...._tensor import Tensor
from ... import functional as F
from .dropout_nd import _DropoutNd


class Dropout1d(_DropoutNd):
    """Zeroes whole channels of ``(N, C, L)`` or ``(C, L)`` at random, in training.

    :math:`y = m x / (1 - p)`, where :math:`m` is 0 with probability :math:`p` and else 1, so the
    expected value stays the same. In evaluation mode it does nothing.

    Example:
        >>> nn.Dropout1d(0.5)(torch.ones(2, 50, 2)).sum(2).unique()
        tensor([0., 4.])
    """

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout1d(input, self.p, self.training, self.inplace)
